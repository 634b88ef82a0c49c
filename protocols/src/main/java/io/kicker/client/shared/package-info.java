/** Finds out why a PV does or does not connect, by searching and reading. It never writes. */
@NullMarked
package io.kicker.client.shared;

import org.jspecify.annotations.NullMarked;
