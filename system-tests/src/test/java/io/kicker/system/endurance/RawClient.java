package io.kicker.system.endurance;

import io.kicker.channel.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;

/** A client with no thread and no manners. Requests are collected until {@link #send}, and nothing is read unasked. */
abstract class RawClient implements AutoCloseable {
    private static final int BATCH = 1000;
    private static final byte[] ZEROS = new byte[256 << 10];

    final ByteBuf out = Unpooled.buffer();
    final DataInputStream in;
    private final Socket socket = new Socket();

    /** The last value that was read, if it was a double. */
    double lastValue;

    /** The server has refused a request, and said why. */
    static final class Refusal extends IOException {
        private static final long serialVersionUID = 1;

        Refusal(String reason) {
            super(reason);
        }
    }

    RawClient(ChildIoc ioc, Protocol protocol) throws IOException {
        int patience = (int) ChildIoc.PATIENCE.toMillis();
        socket.connect(ioc.address(protocol), patience);
        socket.setSoTimeout(patience);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Connects, and says nothing. */
    static RawClient silent(ChildIoc ioc, Protocol protocol) throws IOException {
        return protocol == Protocol.CA ? new RawCaClient(ioc) : new RawPvaClient(ioc);
    }

    static RawClient greeted(ChildIoc ioc, Protocol protocol) throws IOException {
        RawClient client = silent(ioc, protocol);
        client.greet();
        return client.send();
    }

    abstract void greet();

    abstract void create(String name, int clientId);

    /** Reads up to the answer to {@link #create}, which must be for this id, and gives the server's. */
    abstract int awaitChannel(int clientId) throws IOException;

    /** Subscribes to a double, or to an array of bytes. */
    abstract RawClient subscribe(int channel, boolean array);

    abstract RawClient get(int channel, boolean array);

    /** The start of a put of bytes, which {@link #sendZeros} can finish. Their number is a multiple of 8. */
    abstract RawClient beginPut(int channel, long bytes);

    /** Reads up to the next value, or the answer to a put, and gives its payload's size. */
    abstract long awaitAnswer() throws IOException;

    final int open(String name) throws IOException {
        return open(List.of(name))[0];
    }

    final int[] open(List<String> names) throws IOException {
        var channels = new int[names.size()];
        for (int from = 0; from < channels.length; from += BATCH) {
            int to = Math.min(channels.length, from + BATCH);
            for (int i = from; i < to; i++) {
                create(names.get(i), i);
            }
            send();
            for (int i = from; i < to; i++) {
                channels[i] = awaitChannel(i);
            }
        }
        return channels;
    }

    /** Subscribes to doubles, and reads the first value of each. */
    final void subscribeAll(int[] channels) throws IOException {
        for (int from = 0; from < channels.length; from += BATCH) {
            int count = Math.min(channels.length - from, BATCH);
            for (int i = 0; i < count; i++) {
                subscribe(channels[from + i], false);
            }
            send().awaitAnswers(count);
        }
    }

    final void awaitAnswers(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            awaitAnswer();
        }
    }

    final RawClient send() throws IOException {
        return send(out.readableBytes());
    }

    final RawClient send(int bytes) throws IOException {
        out.readBytes(socket.getOutputStream(), bytes).discardReadBytes();
        return this;
    }

    final RawClient sendZeros(long bytes) throws IOException {
        send();
        for (long left = bytes; left > 0; left -= ZEROS.length) {
            socket.getOutputStream().write(ZEROS, 0, (int) Math.min(left, ZEROS.length));
        }
        return this;
    }

    /** A socket's own skip reads a few kilobytes at a time. */
    final void discard(int bytes) throws IOException {
        var scratch = new byte[Math.min(bytes, ZEROS.length)];
        for (int left = bytes; left > 0; left -= scratch.length) {
            in.readFully(scratch, 0, Math.min(left, scratch.length));
        }
    }

    /** Reads until the server hangs up. */
    final void awaitEnd() throws IOException {
        try {
            in.transferTo(OutputStream.nullOutputStream());
        } catch (SocketException reset) {
            // It closed with some of ours unread.
        }
    }

    /** Hangs up with a reset. */
    final void reset() throws IOException {
        socket.setSoLinger(true, 0);
        close();
    }

    @Override
    public final void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
