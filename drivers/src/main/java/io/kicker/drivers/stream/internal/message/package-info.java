/** The strings of {@code out} and {@code in} commands, printed and matched as a whole. */
@NullMarked
package io.kicker.drivers.stream.internal.message;

import org.jspecify.annotations.NullMarked;
