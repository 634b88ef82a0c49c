package io.kicker.network.internal;

import io.netty.channel.Channel;
import io.netty.util.AttributeKey;

/** Stops reading a socket for as long as any of its handlers wants that. */
public final class ReadGate {
    public static final int CONNECTION = 1;
    public static final int WIRE = 2;

    private static final AttributeKey<Integer> HOLDERS = AttributeKey.valueOf(ReadGate.class, "holders");

    private ReadGate() {}

    public static void set(Channel socket, int holder, boolean held) {
        if (held || !socket.config().isAutoRead()) {
            Integer before = socket.attr(HOLDERS).get();
            int holders = ((before == null ? 0 : before) & ~holder) | (held ? holder : 0);
            socket.attr(HOLDERS).set(holders);
            socket.config().setAutoRead(holders == 0);
        }
    }
}
