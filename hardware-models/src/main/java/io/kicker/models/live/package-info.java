/** Serves an IOC's clients through a link model. */
@NullMarked
package io.kicker.models.live;

import org.jspecify.annotations.NullMarked;
