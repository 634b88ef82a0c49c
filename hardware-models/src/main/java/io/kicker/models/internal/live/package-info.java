/** Runs a model's link against a clock. */
@NullMarked
package io.kicker.models.internal.live;

import org.jspecify.annotations.NullMarked;
