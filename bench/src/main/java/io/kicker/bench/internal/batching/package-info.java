/** The Vsystem paper's tests: single against batched access, and polling against notification. */
@NullMarked
package io.kicker.bench.internal.batching;

import org.jspecify.annotations.NullMarked;
