package io.kicker.network.internal;

import io.kicker.limit.Limit;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One TCP connection, of a server or a client. It hands whole messages to its subclass where they lie, and collects
 * what is sent in answer, so that a batch of requests costs one read and one write.
 *
 * <p>All its state belongs to its event loop. Only {@link #execute}, {@link #close}, {@link #loop} and
 * {@link #traffic} are for other threads.
 */
public abstract class TcpConnection extends ChannelInboundHandlerAdapter {
    public static final Limit MESSAGE_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_MESSAGE_BYTES", 4, 2047 << 20);

    private static final Logger LOG = LoggerFactory.getLogger(TcpConnection.class);
    private static final int SMALLEST_BATCH = 1 << 10;
    private static final int LARGEST_BATCH = 128 << 10;
    private static final int HEAD_START_BYTES = 12 << 10;
    private static final int LONG_REST_BYTES = 2 << 10;

    private final Inbox inbox;
    private final ClientCounters traffic = new ClientCounters();

    @SuppressWarnings("NullAway.Init") // Netty calls handlerAdded before anything else
    private ChannelHandlerContext context;

    @SuppressWarnings("NullAway.Init") // as above
    private Channel socket;

    private @Nullable ByteBuf out;
    private int batchSize = SMALLEST_BATCH;
    private boolean unflushed;
    private boolean decoding;

    /** Saves asking for each message of a batch, during which only a write or a flush can change the answer. */
    private boolean knownWritable;

    private boolean closed;
    private @Nullable String closeReason;

    protected TcpConnection(Framing framing, int longestMessage) {
        inbox = new Inbox(framing, longestMessage);
    }

    /**
     * Handles one message, which is the buffer's readable bytes, header included. The buffer is only lent. A
     * {@link MalformedException}, or reading past the end, closes the connection with one line in the log.
     */
    protected abstract void onMessage(ByteBuf message);

    /** The connection is up. What this sends is flushed. */
    protected void onOpen() {}

    /** The connection has closed, for whatever reason. */
    protected void onClose() {}

    /** {@link #canSend} has become true again. What this sends is flushed. */
    protected void onRoomToSend() {}

    /** Whether the next message is to be handled now. After saying no, call {@link #readOn} when that changes. */
    protected boolean wantsMessages() {
        return true;
    }

    /**
     * The buffer to append one message to, with at least this much room; it grows if the message needs more. A later
     * call may return another buffer, so finish the message first.
     */
    public final ByteBuf out(int room) {
        ByteBuf buffer = out;
        return buffer != null && buffer.capacity() - buffer.writerIndex() >= room ? buffer : nextBuffer(room);
    }

    private ByteBuf nextBuffer(int room) {
        if (out != null) {
            batchSize = Math.min(LARGEST_BATCH, 4 * batchSize);
            handOver();
        }
        out = context.alloc().ioBuffer(Math.max(room, batchSize));
        return out;
    }

    /** Takes over bytes from {@link SharedEncodings}, and sends them after what {@link #out} holds. */
    public final void sendShared(ByteBuf bytes) {
        handOver();
        write(bytes);
    }

    private void handOver() {
        ByteBuf buffer = out;
        if (buffer != null) {
            out = null;
            write(buffer);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a failed write arrives at exceptionCaught
    void write(ByteBuf buffer) {
        if (closed) {
            buffer.release();
        } else {
            unflushed = true;
            knownWritable = false;
            traffic.bytesSent += buffer.readableBytes();
            context.write(buffer, context.voidPromise());
        }
    }

    /** Sends what has been collected. This is done unasked after each batch of messages, and after each task. */
    public final void flush() {
        if (out != null && !unflushed && out.writerIndex() < batchSize / 8) {
            batchSize = Math.max(SMALLEST_BATCH, batchSize / 2);
        }
        handOver();
        if (unflushed) {
            unflushed = false;
            knownWritable = false;
            context.flush();
        }
        settle();
    }

    /** What its buffers hold may have changed. */
    void settle() {}

    /** Whether more is to be read, now that no whole message is left. After saying no, call {@link #readOn} in time. */
    boolean wantsRest() {
        return true;
    }

    /** Whether the peer is keeping up. Call it between messages; while it is false, send only what cannot wait. */
    public boolean canSend() {
        if (!knownWritable) {
            if (!socket.isWritable()) {
                flush();
                return !closed && socket.isWritable();
            }
            knownWritable = decoding;
        }
        return !closed;
    }

    /** Runs a task on the event loop, later, and flushes. It is dropped if the connection has closed. */
    public final void execute(Runnable task) {
        submit(() -> runNow(task));
    }

    final void submit(Runnable guardedTask) {
        try {
            loop().execute(guardedTask);
        } catch (RejectedExecutionException e) {
            LOG.trace("The event loop has ended, and the connection with it", e);
        }
    }

    final void runNow(Runnable task) {
        if (!closed) {
            try {
                task.run();
            } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
                fail(e);
            }
            flush();
        }
    }

    public final EventLoop loop() {
        return socket.eventLoop();
    }

    public final Channel socket() {
        return socket;
    }

    public final ClientCounters traffic() {
        return traffic;
    }

    public final boolean isClosed() {
        return closed;
    }

    /** Sends what has been collected, as far as the socket takes it at once, and closes. */
    @SuppressWarnings("FutureReturnValueIgnored") // there is nothing to do about a failed close
    public final void close() {
        if (!loop().inEventLoop()) {
            submit(this::close);
        } else if (!closed) {
            flush();
            closed = true;
            context.close();
        }
    }

    /** Closes the connection for a reason that is worth one line in the log. */
    public final void closeBecause(String reason) {
        if (!closed) {
            closeReason = reason;
            LOG.warn("Closing the connection with {}: {}", socket().remoteAddress(), Printable.of(reason));
            close();
        }
    }

    /** What {@link #closeBecause} was given; null if the connection is open, or ended in another way. */
    protected final @Nullable String closeReason() {
        return closeReason;
    }

    /** Handles the messages that have arrived, for as long as {@link #wantsMessages} allows. */
    protected final void readOn() {
        if (decoding) {
            return;
        }
        decoding = true;
        try {
            boolean wanted;
            while ((wanted = !closed && wantsMessages()) && inbox.next()) {
                onMessage(inbox.message());
                sendHeadStart();
            }
            inbox.trim();
            ReadGate.set(socket(), ReadGate.CONNECTION, !(wanted && wantsRest()));
        } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
            fail(e);
        } finally {
            decoding = false;
            knownWritable = false;
        }
    }

    /**
     * Lets {@link #onMessage} go on to the next message itself, which it must then handle; null if there is none for now.
     * The JIT compiles a loop over the commonest messages apart from the bulky code for all the others.
     */
    protected final @Nullable ByteBuf nextMessage() {
        sendHeadStart();
        return !closed && wantsMessages() && inbox.next() ? inbox.message() : null;
    }

    /** Lets the peer work on the first answers to a long batch while the rest are made. */
    private void sendHeadStart() {
        if (out != null && out.writerIndex() >= HEAD_START_BYTES && inbox.size() >= LONG_REST_BYTES) {
            flush();
        }
    }

    /** The bytes that have arrived and not been handled. */
    protected final int unreadBytes() {
        return inbox.size();
    }

    final long inboxCapacity() {
        return inbox.capacity();
    }

    private void fail(Throwable cause) {
        // A message that broke off half written must not reach the peer, but those before a refusal should.
        if (out != null && !(cause instanceof MalformedException)) {
            out.release();
            out = null;
        }
        if (cause instanceof IOException) {
            LOG.debug("Lost the connection with {}: {}", socket().remoteAddress(), cause.toString());
            close();
        } else if (cause instanceof MalformedException) {
            closeBecause(String.valueOf(cause.getMessage()));
        } else {
            LOG.debug("The connection failed", cause);
            closeBecause(cause instanceof IndexOutOfBoundsException ? "a message ends too soon" : cause.toString());
        }
    }

    @Override
    public final void handlerAdded(ChannelHandlerContext added) {
        context = added;
        socket = added.channel();
    }

    @Override
    public final void channelActive(ChannelHandlerContext ignored) {
        runNow(this::onOpen);
    }

    @Override
    public final void channelRead(ChannelHandlerContext ignored, Object bytes) {
        if (closed) {
            ((ByteBuf) bytes).release();
        } else {
            traffic.bytesReceived += ((ByteBuf) bytes).readableBytes();
            inbox.add((ByteBuf) bytes);
            readOn();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ignored) {
        flush();
    }

    @Override
    public final void channelWritabilityChanged(ChannelHandlerContext ignored) {
        // Later, because this may be called from a flush in the middle of other work.
        if (socket().isWritable()) {
            execute(this::resume);
        }
    }

    void resume() {
        readOn();
        onRoomToSend();
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext ignored, Throwable cause) {
        fail(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ignored) {
        closed = true;
        try {
            onClose();
        } finally {
            inbox.clear();
            handOver();
        }
    }
}
