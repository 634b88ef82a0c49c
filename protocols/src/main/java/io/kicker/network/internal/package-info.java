/** What the servers and clients of both protocols share: sockets, settings, framing and queues. */
@NullMarked
package io.kicker.network.internal;

import org.jspecify.annotations.NullMarked;
