/** The suites that need nothing but an IOC with the benchmark database. */
@NullMarked
package io.kicker.bench.internal.workload;

import org.jspecify.annotations.NullMarked;
