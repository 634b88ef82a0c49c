/** The asyn record. */
@NullMarked
package io.kicker.drivers.port.internal.record;

import org.jspecify.annotations.NullMarked;
