/** Plans and runs the suites, for the command line. It is not public API. */
@NullMarked
package io.kicker.bench.shared;

import org.jspecify.annotations.NullMarked;
