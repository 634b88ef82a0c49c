/** What a suite is: its cases, and how their results are shown and judged. */
@NullMarked
package io.kicker.bench.internal.suite;

import org.jspecify.annotations.NullMarked;
