/** The Multics DN6678 front-end processor. */
@NullMarked
package io.kicker.models.internal.fnp;

import org.jspecify.annotations.NullMarked;
