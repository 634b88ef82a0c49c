/** The seam between the servers and whatever they serve. */
@NullMarked
package io.kicker.channel;

import org.jspecify.annotations.NullMarked;
