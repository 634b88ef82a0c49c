/** The relay that lets all Channel Access clients on a host hear beacons. */
@NullMarked
package io.kicker.ca.internal.repeater;

import org.jspecify.annotations.NullMarked;
