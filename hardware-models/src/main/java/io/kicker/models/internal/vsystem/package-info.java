/** Vsystem's remote database access between two VAXstations. */
@NullMarked
package io.kicker.models.internal.vsystem;

import org.jspecify.annotations.NullMarked;
