/** The NSLS-II paper's array test. */
@NullMarked
package io.kicker.bench.internal.array;

import org.jspecify.annotations.NullMarked;
