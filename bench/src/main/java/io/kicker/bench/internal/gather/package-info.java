/** The NSLS-II paper's test of the gather service. */
@NullMarked
package io.kicker.bench.internal.gather;

import org.jspecify.annotations.NullMarked;
