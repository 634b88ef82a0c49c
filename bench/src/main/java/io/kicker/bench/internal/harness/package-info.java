/** What the JMH benchmarks share: their server, their clients and the meters on both. */
@NullMarked
package io.kicker.bench.internal.harness;

import org.jspecify.annotations.NullMarked;
