/** What can be at the far end of a port: a socket or a serial line. */
@NullMarked
package io.kicker.drivers.port.internal.line;

import org.jspecify.annotations.NullMarked;
