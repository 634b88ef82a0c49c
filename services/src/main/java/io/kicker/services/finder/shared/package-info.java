/** The item finder as the command line and the benchmarks use it. It is not public API. */
@NullMarked
package io.kicker.services.finder.shared;

import org.jspecify.annotations.NullMarked;
