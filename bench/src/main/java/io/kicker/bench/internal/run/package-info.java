/** Runs suites: warm-up, turns, failures and progress. */
@NullMarked
package io.kicker.bench.internal.run;

import org.jspecify.annotations.NullMarked;
