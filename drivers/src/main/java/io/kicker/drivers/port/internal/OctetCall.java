package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One turn that writes, reads or does both, with the port's own terminators, as asyn's {@code asynOctet} does. */
public final class OctetCall extends PortUser {
    private static final long QUEUE_TIMEOUT = TimeUnit.SECONDS.toNanos(5);

    private byte @Nullable [] output;
    private int mostBytes;
    private long timeout;
    private CompletableFuture<Reply> result = new CompletableFuture<>();

    /** What was read. After a call that reads nothing, it is empty. */
    @SuppressWarnings("ArrayRecordComponent") // its one receiver owns the bytes
    public record Reply(byte[] bytes, End end) {}

    public OctetCall(Port port, String name) {
        super(port, name);
    }

    /**
     * Begins a call, once the one before has ended. With nothing to write or read, it discards unread input.
     *
     * @param request null to write nothing
     * @param replyBytes the most bytes to read; 0 to read nothing
     * @return completed on the port's loop, after the turn; its failure is a {@link PortException}
     */
    public CompletableFuture<Reply> start(byte @Nullable [] request, int replyBytes, long timeoutNanos, int priority) {
        var reply = new CompletableFuture<Reply>();
        output = request;
        mostBytes = replyBytes;
        timeout = timeoutNanos;
        result = reply;
        request(priority, Math.max(timeoutNanos, QUEUE_TIMEOUT));
        return reply;
    }

    @Override
    protected void granted() {
        if (output != null) {
            write(port().outputEos().appendTo(output), timeout);
        } else if (mostBytes > 0) {
            done();
        } else {
            flush();
        }
    }

    @Override
    protected void done() {
        if (mostBytes == 0) {
            received(Unpooled.EMPTY_BUFFER, End.LENGTH);
        } else {
            read(port().octetFraming(port().inputEos(), mostBytes), timeout, timeout);
        }
    }

    @Override
    protected void received(ByteBuf message, End end) {
        release();
        result.complete(new Reply(ByteBufUtil.getBytes(message), end));
    }

    @Override
    protected void failed(PortException cause) {
        release();
        result.completeExceptionally(cause);
    }
}
