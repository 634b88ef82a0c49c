package io.kicker.services.recsync.internal;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** RecCaster's connection to a receiver. Every call blocks, but no longer than its time-out. */
final class CastConnection {
    private static final int CHUNK_BYTES = 16_384;

    /** The wait for a receiver's next ping is this many times the time-out for an answer. */
    private static final int TIMEOUTS_PER_PING = 4;

    private final Socket socket;
    private final DataInputStream in;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final int timeoutMillis;

    private record Received(int id, ByteBuffer body) {}

    CastConnection(Socket socket, InetSocketAddress server, double timeoutSeconds) throws IOException {
        this.socket = socket;
        timeoutMillis = Math.max(1, Math.min((int) (timeoutSeconds * 1000), Integer.MAX_VALUE / TIMEOUTS_PER_PING));
        socket.connect(server, timeoutMillis);
        socket.setSoTimeout(timeoutMillis);
        in = new DataInputStream(socket.getInputStream());
    }

    /** Returns when the receiver is ready for the upload. */
    void greet(int key) throws IOException {
        send(RecSync.clientGreet(key));
        flush();
        if (receive().id() != RecSync.SERVER_GREET) {
            throw new ProtocolException("the server did not greet");
        }
    }

    /** Goes on until the connection fails. */
    void answerPings() throws IOException {
        socket.setSoTimeout(timeoutMillis * TIMEOUTS_PER_PING);
        while (true) {
            Received message = receive();
            if (message.id() == RecSync.PING && message.body().remaining() >= Integer.BYTES) {
                send(RecSync.numbered(RecSync.PONG, message.body().getInt()));
                flush();
            }
        }
    }

    void send(byte[] message) throws IOException {
        unsent.writeBytes(message);
        if (unsent.size() >= CHUNK_BYTES) {
            flush();
        }
    }

    void flush() throws IOException {
        // A socket has no time-out for writing, but closing it ends the write.
        var written = new CompletableFuture<Boolean>();
        var unused = written.completeOnTimeout(false, timeoutMillis, TimeUnit.MILLISECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        abort();
                    }
                });
        try {
            unsent.writeTo(socket.getOutputStream());
            unsent.reset();
        } catch (IOException e) {
            throw written.isDone() ? new SocketTimeoutException("the server does not read") : e;
        } finally {
            written.complete(true);
        }
    }

    private void abort() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Received receive() throws IOException {
        int magic = in.readUnsignedShort();
        int id = in.readUnsignedShort();
        int length = in.readInt();
        if (magic != RecSync.MAGIC || length < 0 || length > RecSync.MAX_BODY_BYTES) {
            throw new ProtocolException("the server is no recceiver");
        }
        byte[] body = new byte[length];
        in.readFully(body);
        return new Received(id, ByteBuffer.wrap(body));
    }
}
