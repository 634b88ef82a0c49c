/** Kicker's client beside the other Java clients. */
@NullMarked
package io.kicker.bench.internal.clients;

import org.jspecify.annotations.NullMarked;
