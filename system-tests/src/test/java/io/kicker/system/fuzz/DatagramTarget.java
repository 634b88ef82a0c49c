package io.kicker.system.fuzz;

import io.kicker.ca.shared.Repeater;
import io.kicker.channel.Protocol;
import java.time.Duration;
import java.util.List;

/** One datagram, given to every UDP socket of a server, of a client that is searching, and of the repeater. */
final class DatagramTarget implements Target {
    private final Protocol protocol;

    /** Datagrams leave no trace in a server, so one serves all inputs. */
    private final MemoryIoc ioc = new MemoryIoc();

    DatagramTarget(Protocol protocol) {
        this.protocol = protocol;
    }

    @Override
    public List<byte[]> seeds() {
        return protocol == Protocol.CA ? CaSeeds.datagrams() : PvaSeeds.datagrams();
    }

    /** Counts as accepted if anybody sends something, or connects, because of it. */
    @Override
    public boolean accept(byte[] input) {
        try (var client = new MemoryClient(protocol, "ao")) {
            var unused = Repeater.tryStart(client.transport(), MemoryIoc.NETWORK);
            // A client listens for beacons once its searches have failed for a while.
            for (int i = 0; i < 8; i++) {
                client.transport().advance(Duration.ofMillis(500));
            }
            boolean answered = deliver(input, ioc.transport());
            answered |= deliver(input, client.transport());
            client.finish();
            ioc.transport().requireNoLeak();
            return answered || !client.transport().dialled().isEmpty();
        }
    }

    private static boolean deliver(byte[] input, MemoryTransport transport) {
        List<MemorySocket> sockets = transport.datagramSockets();
        transport.settle();
        sockets.forEach(MemorySocket::sent);
        sockets.forEach(socket -> socket.receiveDatagram(input));
        transport.advance(Duration.ofMillis(1));
        return sockets.stream().mapToInt(socket -> socket.sent().length).sum() > 0;
    }
}
