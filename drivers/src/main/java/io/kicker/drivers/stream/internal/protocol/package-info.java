/** StreamDevice's protocol files, and the immutable protocols that they compile to. */
@NullMarked
package io.kicker.drivers.stream.internal.protocol;

import org.jspecify.annotations.NullMarked;
