/** The part of the client that both protocols share. Unless a class says otherwise, it belongs to the event loop. */
@NullMarked
package io.kicker.client.internal;

import org.jspecify.annotations.NullMarked;
