/** The parts of a StreamDevice string: literals, format converters, checksums and substitutions. */
@NullMarked
package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.NullMarked;
