/** The NSLS-II paper's processGet test. */
@NullMarked
package io.kicker.bench.internal.processget;

import org.jspecify.annotations.NullMarked;
