/** The historical tests, and each link model, under live traffic. */
@NullMarked
package io.kicker.bench.internal.legacy;

import org.jspecify.annotations.NullMarked;
