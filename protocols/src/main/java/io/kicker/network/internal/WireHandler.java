package io.kicker.network.internal;

import io.kicker.network.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.util.ArrayDeque;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Passes each whole message of a client's connection through a {@link Wire.Tap}. While a direction holds too much,
 * its sender is stopped: the socket is not read, or it reports that it is not writable.
 */
public final class WireHandler extends ChannelDuplexHandler {
    private static final int MOST_MESSAGES = 4096;
    private static final int MOST_BYTES = 1 << 20;
    private static final int WRITABILITY_SLOT = 1;

    private final Wire.Tap tap;
    private final HeldMessages toServer;
    private final HeldMessages toClient;
    private final AtomicBoolean deliveryDue = new AtomicBoolean();
    private boolean hungUp;

    @SuppressWarnings("NullAway.Init") // Netty calls handlerAdded before anything else
    private ChannelHandlerContext context;

    public WireHandler(Wire.Tap tap, Framing framing, int longestMessage) {
        this.tap = tap;
        toServer = new HeldMessages(Wire.Direction.TO_SERVER, new Inbox(framing, longestMessage));
        toClient = new HeldMessages(Wire.Direction.TO_CLIENT, new Inbox(framing, Integer.MAX_VALUE));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext added) {
        context = added;
        added.channel().config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
    }

    /** What a client sent before it hung up, such as a last put, still has to arrive. */
    @Override
    public void userEventTriggered(ChannelHandlerContext ignored, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            hungUp = true;
            toClient.clear();
            deliverSoon();
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ignored, Object bytes) {
        toServer.waiting.add((ByteBuf) bytes);
        admit();
    }

    @Override
    public void write(ChannelHandlerContext ignored, Object bytes, ChannelPromise promise) {
        if (context.channel().isActive() && !hungUp) {
            toClient.waiting.add((ByteBuf) bytes);
            admit();
        } else {
            ((ByteBuf) bytes).release();
        }
        promise.trySuccess();
    }

    private void admit() {
        toServer.admit();
        toClient.admit();
        ReadGate.set(context.channel(), ReadGate.WIRE, toServer.isFull());
        ChannelOutboundBuffer unsent = context.channel().unsafe().outboundBuffer();
        if (unsent != null) {
            unsent.setUserDefinedWritability(WRITABILITY_SLOT, !toClient.isFull());
        }
    }

    private void deliverSoon() {
        if (deliveryDue.compareAndSet(false, true)) {
            try {
                context.executor().execute(this::deliver);
            } catch (RejectedExecutionException e) {
                // The server has stopped, and the connection with it.
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a failed write arrives at exceptionCaught
    private void deliver() {
        deliveryDue.set(false);
        while (toClient.hasArrival()) {
            context.write(toClient.take(), context.voidPromise());
        }
        context.flush();
        while (toServer.hasArrival()) {
            context.fireChannelRead(toServer.take());
        }
        context.fireChannelReadComplete();
        try {
            admit();
        } catch (RuntimeException e) {
            context.fireExceptionCaught(e);
        }
        if (hungUp && toServer.held.isEmpty()) {
            context.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ignored) {
        toServer.clear();
        toClient.clear();
        context.fireChannelInactive();
        tap.closed();
    }

    /** A message that the tap has charge of. Running it lets the message arrive. */
    private final class Held implements Runnable {
        private final ByteBuf bytes;
        private volatile boolean released;

        Held(ByteBuf bytes) {
            this.bytes = bytes;
        }

        @Override
        public void run() {
            released = true;
            deliverSoon();
        }
    }

    /** The messages of one direction, until the tap releases them. */
    private final class HeldMessages {
        private final Wire.Direction direction;
        private final Inbox waiting;
        private final ArrayDeque<Held> held = new ArrayDeque<>();
        private long heldBytes;

        HeldMessages(Wire.Direction direction, Inbox waiting) {
            this.direction = direction;
            this.waiting = waiting;
        }

        boolean isFull() {
            return held.size() >= MOST_MESSAGES || heldBytes >= MOST_BYTES;
        }

        void admit() {
            while (!isFull() && waiting.next()) {
                ByteBuf message = waiting.message();
                var copy = new Held(
                        context.alloc().ioBuffer(message.readableBytes()).writeBytes(message));
                held.add(copy);
                heldBytes += copy.bytes.readableBytes();
                tap.carry(direction, copy.bytes.nioBuffer().asReadOnlyBuffer(), copy);
            }
            waiting.trim();
        }

        boolean hasArrival() {
            Held first = held.peek();
            return first != null && first.released;
        }

        ByteBuf take() {
            ByteBuf bytes = held.remove().bytes;
            heldBytes -= bytes.readableBytes();
            return bytes;
        }

        void clear() {
            waiting.clear();
            while (!held.isEmpty()) {
                take().release();
            }
        }
    }
}
