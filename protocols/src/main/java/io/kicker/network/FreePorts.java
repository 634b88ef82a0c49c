package io.kicker.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Finds ports for a server that may not bind them for a while. The system's own choice will not do: meanwhile it may
 * give the same port again, to another server or to any client's socket. So these are taken in turn, from below its
 * ephemeral range.
 */
final class FreePorts {
    private static final int LOWEST = 10_000;

    /** Where the simulation's usual ports begin. */
    private static final int END = 29_000;

    private static final int ATTEMPTS = 1000;

    /** Random, to keep processes apart. */
    private static int next = ThreadLocalRandom.current().nextInt(LOWEST, END);

    private FreePorts() {}

    /** The first of so many consecutive ports that are free on loopback. */
    static synchronized int take(int count) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            int first = next + count > END ? LOWEST : next;
            next = first + count;
            if (IntStream.range(first, next).allMatch(FreePorts::isFree)) {
                return first;
            }
        }
        throw new UncheckedIOException(new BindException("no free ports on loopback"));
    }

    /** Free for TCP as well as UDP, or a server would fall back to another port than the variables name. */
    private static boolean isFree(int port) {
        try (var tcp = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                var udp = new DatagramSocket(tcp.getLocalSocketAddress())) {
            return udp.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
