/** What a run measured, its statistics, and the files that keep it. */
@NullMarked
package io.kicker.bench.internal.result;

import org.jspecify.annotations.NullMarked;
