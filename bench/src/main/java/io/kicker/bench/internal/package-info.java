/** The benchmark suites, by name. */
@NullMarked
package io.kicker.bench.internal;

import org.jspecify.annotations.NullMarked;
