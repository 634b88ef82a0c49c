/** A client so plain that the server sets the pace: one thread, one socket, and requests encoded once. */
@NullMarked
package io.kicker.bench.internal.driver;

import org.jspecify.annotations.NullMarked;
