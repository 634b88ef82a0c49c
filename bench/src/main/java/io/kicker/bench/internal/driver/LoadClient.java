package io.kicker.bench.internal.driver;

import io.kicker.channel.Protocol;
import io.kicker.client.Traffic;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Sends the same batch of requests again and again, and hands over each value as it streams in. A client library would
 * add two thread hand-offs and a copy of every array, which cost more than a fast server's whole work.
 */
public abstract class LoadClient implements Closeable {
    /** What is asked of each record. Reads ask for value, alarm and time. */
    public enum RequestKind {
        READ,
        /** A write to PROC and a read, without a wait in between. */
        TRIGGER_AND_READ,
        /** A pvAccess get with {@code record[process=true]}. */
        PROCESS_AND_READ,
        /** A write that is answered when the record has been processed; see {@link LoadClient#write}. */
        WRITE,
        /** A monitor; see {@link LoadClient#takeUpdate}. */
        SUBSCRIBE,
        /** Every channel is created, but only the first is read. */
        CREATE
    }

    /** Takes one record's value, which is readable only during the call. */
    @FunctionalInterface
    public interface Receiver {
        void accept(int channel, Doubles value) throws IOException;
    }

    private static final Receiver NO_VALUES = (channel, value) -> {};

    final LoadSocket socket;
    final ByteBuf draft = Unpooled.buffer();

    private ByteBuffer batch = ByteBuffer.allocate(0);
    private final List<Integer> valuePlaces = new ArrayList<>();
    private ByteOrder valueOrder = ByteOrder.BIG_ENDIAN;
    private int requests;
    private long[] answeredIn = new long[0];
    private long exchanges;
    private long repliesTaken;

    LoadClient(LoadSocket socket) {
        this.socket = socket;
    }

    /** Connects to records of doubles. A server that is silent for {@code timeout} is an {@link IOException}. */
    public static LoadClient open(
            Protocol protocol, InetSocketAddress server, List<String> records, RequestKind kind, Duration timeout)
            throws IOException {
        var socket = new LoadSocket(server, timeout);
        try {
            LoadClient client = protocol == Protocol.CA ? new CaLoadClient(socket) : new PvaLoadClient(socket);
            client.prepare(records, kind);
            return client;
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    /** Opens the channels, drafts the batch, and calls {@link #keepBatch}. */
    abstract void prepare(List<String> records, RequestKind kind) throws IOException;

    /** Handles one reply to the batch, and returns its number among them. */
    abstract int takeReply(Receiver receiver) throws IOException;

    /** The records, and after them their PROC fields if the requests write to those. */
    static List<String> channels(List<String> records, RequestKind kind) {
        return kind == RequestKind.TRIGGER_AND_READ
                ? Stream.concat(records.stream(), records.stream().map(name -> name + ".PROC"))
                        .toList()
                : records;
    }

    final void sendDraft() throws IOException {
        socket.send(takeDraft());
    }

    /** The draft ends with the next record's value, which {@link #write} replaces. */
    final void markValue(ByteOrder order) {
        valuePlaces.add(draft.writerIndex() - Double.BYTES);
        valueOrder = order;
    }

    final void keepBatch(int requestCount, int replyCount) {
        batch = takeDraft().order(valueOrder);
        requests = requestCount;
        answeredIn = new long[replyCount];
    }

    private ByteBuffer takeDraft() {
        ByteBuffer bytes = ByteBuffer.allocateDirect(draft.readableBytes()).put(draft.nioBuffer());
        draft.clear();
        return bytes.flip();
    }

    /** Sends the batch, and takes exactly one reply to each request that has one. */
    public final void exchange(Receiver receiver) throws IOException {
        exchanges++;
        socket.send(batch.rewind());
        for (int i = 0; i < answeredIn.length; i++) {
            int reply = takeReply(receiver);
            if (answeredIn[reply] == exchanges) {
                throw new ProtocolException("wrong reply: a request was answered twice");
            }
            answeredIn[reply] = exchanges;
        }
        repliesTaken += answeredIn.length;
    }

    /** Writes a value to each record, and waits for all the replies. */
    public final void write(IntToDoubleFunction values) throws IOException {
        for (int channel = 0; channel < valuePlaces.size(); channel++) {
            batch.putDouble(valuePlaces.get(channel), values.applyAsDouble(channel));
        }
        exchange(NO_VALUES);
    }

    /** Waits for the next update of any monitor. */
    public final void takeUpdate(Receiver receiver) throws IOException {
        takeReply(receiver);
        repliesTaken++;
    }

    static int checked(int id, int count) throws ProtocolException {
        if (id < 0 || id >= count) {
            throw new ProtocolException("wrong reply: no request has the number " + id);
        }
        return id;
    }

    /** From now on it polls for replies, so that no time includes its own waking. It needs a core to itself. */
    public final void spin() {
        socket.spin();
    }

    /** How long it has polled in vain, which is CPU time but not work. */
    public final long spunNanos() {
        return socket.spunNanos();
    }

    /** Its messages are those of the exchanges alone. */
    public final Traffic traffic() {
        return socket.traffic(exchanges * requests, repliesTaken);
    }

    @Override
    public final void close() throws IOException {
        socket.close();
    }
}
