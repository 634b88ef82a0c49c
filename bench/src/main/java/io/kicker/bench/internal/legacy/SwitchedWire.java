package io.kicker.bench.internal.legacy;

import io.kicker.channel.Protocol;
import io.kicker.network.Wire;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.IntPredicate;

/** A wire that takes only some messages through a link. At first it takes none, so that connecting is quick. */
final class SwitchedWire implements Wire {
    private final Wire link;
    private volatile IntPredicate charged = bytes -> false;

    SwitchedWire(Wire link) {
        this.link = link;
    }

    /** From now on, messages of these sizes cross the link. */
    void charge(IntPredicate sizes) {
        charged = sizes;
    }

    @Override
    public Tap open(Protocol protocol, InetSocketAddress peer) {
        Tap slow = link.open(protocol, peer);
        return new Tap() {
            @Override
            public void carry(Direction direction, ByteBuffer message, Runnable release) {
                if (charged.test(message.remaining())) {
                    slow.carry(direction, message, release);
                } else {
                    release.run();
                }
            }

            @Override
            public void closed() {
                slow.closed();
            }
        };
    }
}
