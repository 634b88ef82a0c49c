/** The device support {@code stream}: runs records' protocols on their ports. */
@NullMarked
package io.kicker.drivers.stream.internal.device;

import org.jspecify.annotations.NullMarked;
