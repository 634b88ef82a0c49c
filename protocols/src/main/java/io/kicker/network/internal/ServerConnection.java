package io.kicker.network.internal;

import io.kicker.limit.Settings;
import io.kicker.network.ChannelUse;
import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.PendingHandshakes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/**
 * A server's end of a connection. A client that does not read its replies stops being read from, its buffers count
 * against the server's {@link MemoryBudget}, and what it keeps open against the server's {@link HeapQuota}.
 */
public abstract class ServerConnection extends TcpConnection implements PendingHandshakes.Peer {
    protected final Settings settings;
    protected final int longestName;
    protected final int mostChannels;
    protected final int mostRequests;

    private final MemoryBudget budget;
    private final BufferAccount account;
    private final HeapQuota.Share quota;
    private final PendingUpdates pendingUpdates;
    private final PendingRequests unfinished;
    private long reassembling;
    private boolean backedUp;
    private volatile boolean greeted;

    @SuppressWarnings("this-escape") // the parts only keep the reference
    protected ServerConnection(Framing framing, ServerResources resources) {
        super(framing, resources.settings().get(MESSAGE_BYTES));
        settings = resources.settings();
        longestName = settings.get(ServerResources.NAME_BYTES);
        mostChannels = settings.get(ServerResources.CHANNELS);
        mostRequests = settings.get(ServerResources.REQUESTS);
        budget = resources.budget();
        account = new BufferAccount(this, budget, settings.get(ServerResources.STALL_SECONDS));
        quota = resources.quota().forRequests();
        pendingUpdates = new PendingUpdates(this, resources.quota().forUpdates());
        unfinished = new PendingRequests(this, settings.get(ServerResources.UNFINISHED_BYTES));
    }

    /** Where this client's subscriptions queue their updates. */
    public final PendingUpdates pendingUpdates() {
        return pendingUpdates;
    }

    public final PendingRequests unfinished() {
        return unfinished;
    }

    /** Where room is taken for each channel and request that this client keeps open. */
    public final HeapQuota.Share quota() {
        return quota;
    }

    /** The client's real address; loopback if the socket is a stand-in. */
    public final InetAddress peerAddress() {
        return socket().remoteAddress() instanceof InetSocketAddress peer ? peer.getAddress() : Addresses.LOOPBACK;
    }

    /** The name that the client gave, or nothing. Any thread may ask. */
    public String user() {
        return "";
    }

    /** Tells how each open channel has been used. Call it on the event loop. */
    public void forEachChannel(Consumer<ChannelUse> action) {}

    /** The client has done its part of the handshake, so its place is no longer given to a newcomer. */
    protected final void setGreeted() {
        greeted = true;
    }

    @Override
    public final boolean hasGreeted() {
        return greeted;
    }

    @Override
    public final void dismiss(String reason) {
        execute(() -> closeBecause(reason));
    }

    /** Whether a message's size has to be worked out, and put to {@link #mustWait}, before it is made. */
    public final boolean isShortOfMemory() {
        return budget.isSpent();
    }

    /** Whether a message of this size has to wait its turn. If so, {@link #canSend} is false until then. */
    public final boolean mustWait(long bytes) {
        return bytes >= BufferAccount.LARGE && budget.isSpent() && !account.maySend();
    }

    /** Counts the segments that the protocol has collected of an unfinished message. */
    protected final void setReassemblyBytes(long bytes) {
        reassembling = bytes;
    }

    @Override
    protected final boolean wantsMessages() {
        return !isPaused() && canSend();
    }

    @Override
    final boolean wantsRest() {
        long incoming = incomingBytes();
        if (incoming >= BufferAccount.LARGE) {
            settle();
        }
        return account.mayReceive(incoming);
    }

    @Override
    public final boolean canSend() {
        return super.canSend() && !account.waitsToSend();
    }

    @Override
    final void write(ByteBuf buffer) {
        // Behind a client that has fallen behind, a few bytes would pin a whole buffer and be counted as a few.
        if (backedUp && buffer.readableBytes() < buffer.capacity() / 4) {
            buffer.capacity(buffer.writerIndex());
        }
        super.write(buffer);
    }

    @Override
    final void settle() {
        if (!isClosed()) {
            ChannelOutboundBuffer unsent = socket().unsafe().outboundBuffer();
            long outgoing = unsent == null ? 0 : unsent.totalPendingWriteBytes();
            backedUp = outgoing > 0;
            account.settle(inboxCapacity() + reassembling + outgoing);
        }
    }

    final boolean isPaused() {
        return unfinished.isFull();
    }

    final long incomingBytes() {
        return unreadBytes() + reassembling;
    }

    final long unsentBytes() {
        // Netty counts a buffer as pending in full until its last byte has gone.
        ChannelOutboundBuffer unsent = socket().unsafe().outboundBuffer();
        return unsent == null ? 0 : unsent.totalPendingWriteBytes() - unsent.currentProgress();
    }

    /** What has really crossed the socket, in both directions. */
    final long movedBytes() {
        return traffic().bytesReceived + traffic().bytesSent - unsentBytes();
    }

    /** Requests that had to wait go before later ones. */
    @Override
    final void resume() {
        unfinished.proceed();
        super.resume();
        pendingUpdates.drain();
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        try {
            super.channelInactive(context);
        } finally {
            account.close();
            quota.close();
            pendingUpdates.close();
        }
    }
}
