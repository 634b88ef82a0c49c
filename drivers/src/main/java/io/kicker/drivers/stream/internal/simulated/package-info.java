/** Simulated instruments, which are made from the protocols of the records on their ports. */
@NullMarked
package io.kicker.drivers.stream.internal.simulated;

import org.jspecify.annotations.NullMarked;
