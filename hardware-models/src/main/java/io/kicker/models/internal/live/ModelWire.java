package io.kicker.models.internal.live;

import io.kicker.channel.Protocol;
import io.kicker.network.Wire;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Makes each of a server's connections a connection over one link. */
public record ModelWire(PacedLink link) implements Wire {
    @Override
    public Tap open(Protocol protocol, InetSocketAddress peer) {
        PacedLink.Connection connection = link.connect();
        return new Tap() {
            @Override
            public void carry(Direction direction, ByteBuffer message, Runnable release) {
                connection.carry(direction, message.remaining(), time -> release.run());
            }

            @Override
            public void closed() {
                connection.close();
            }
        };
    }
}
