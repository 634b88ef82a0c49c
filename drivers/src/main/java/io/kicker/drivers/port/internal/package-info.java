/** Ports: each is one connection to an instrument, at which {@link PortUser}s take turns. */
@NullMarked
package io.kicker.drivers.port.internal;

import org.jspecify.annotations.NullMarked;
