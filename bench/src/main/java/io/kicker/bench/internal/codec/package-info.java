/** Kicker's encoders and decoders, without a socket. */
@NullMarked
package io.kicker.bench.internal.codec;

import org.jspecify.annotations.NullMarked;
