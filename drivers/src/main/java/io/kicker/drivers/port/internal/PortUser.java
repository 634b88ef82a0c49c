package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;

/**
 * Takes turns at a port, as asyn's {@code asynUser} does. One object serves for any number of turns, one at a time.
 *
 * <p>A turn goes from {@link #granted} to {@link #release}, and nobody else writes or reads during it. It is a series of
 * operations, each of which is answered by one callback: {@link #done}, {@link #received} or {@link #failed}. Callbacks
 * come on the port's loop, with no lock held and never from within an operation's own call. They must not block.
 * Operations are begun on that loop too. Times are nanoseconds of the IOC's clock.
 */
public abstract class PortUser {
    /** A time-out that never comes. */
    public static final long FOREVER = Long.MAX_VALUE / 4;

    static final long NO_TURN = -1;

    /** How a message ended. */
    public enum End {
        TERMINATOR,
        /** The framing found it whole, with no terminator to take off. */
        LENGTH,
        /** Input stopped before the framing found an end. */
        PAUSE,
        /** The connection closed before the framing found an end. */
        CLOSED
    }

    private final Port port;
    private final String name;

    // For the port, on its loop.
    int missedTurns;
    long queueDeadline;
    boolean isWaiting;
    boolean wasNeverAnswered;
    boolean hasHadTail;
    boolean hasLackedTail;
    long slowestReply;
    long turns;
    long turnWithoutAnswer = NO_TURN;

    /** @param name the record or command, for traces and the last exchanges */
    protected PortUser(Port port, String name) {
        this.port = port;
        this.name = name;
    }

    public final Port port() {
        return port;
    }

    public final String name() {
        return name;
    }

    /**
     * Asks for a turn. Any thread may call it, also under a record's lock. The answer is {@link #granted} or {@link #failed}.
     *
     * @param priority 0 to 2, as PRIO
     */
    public final void request(int priority, long timeout) {
        port.dispatcher.request(this, priority, Math.min(timeout, FOREVER));
    }

    /** Ends the turn, with any operation in it, or withdraws the request. If there is neither, it does nothing. */
    protected final void release() {
        port.dispatcher.release(this);
    }

    /** Discards unread input, and sends bytes that nobody changes afterwards. It adds no terminator, and is never repeated. */
    protected final void write(byte[] bytes, long timeout) {
        port.dispatcher.write(this, bytes, Math.min(timeout, FOREVER));
    }

    /**
     * Reads one message.
     *
     * @param replyTimeout the longest wait for its first byte
     * @param readTimeout the longest pause within it
     */
    protected final void read(Framing framing, long replyTimeout, long readTimeout) {
        port.dispatcher.read(this, framing, Math.min(replyTimeout, FOREVER), Math.min(readTimeout, FOREVER));
    }

    /** Connects, even if the port does not do so by itself. */
    protected final void connect() {
        port.dispatcher.begin(this, Dispatcher.Operation.CONNECT);
    }

    protected final void disconnect() {
        port.dispatcher.begin(this, Dispatcher.Operation.DISCONNECT);
    }

    /** Discards unread input. */
    protected final void flush() {
        port.dispatcher.begin(this, Dispatcher.Operation.FLUSH);
    }

    /**
     * Says that the message just received is not the answer, as with noise or news from the instrument. The next write waits
     * for the answer, so that it is not taken for that one's.
     *
     * @param nanos how long to wait, if longer than this user's replies usually take; the read's own time-out limits it
     */
    protected final void expectAnswer(long nanos) {
        port.dispatcher.expectAnswer(this, nanos);
    }

    /** The turn has begun. The port may not be connected: the first operation sees to that. */
    protected abstract void granted();

    /** Any operation but a read has succeeded. */
    protected abstract void done();

    /** A message without its terminator. It is readable only during the call. */
    protected abstract void received(ByteBuf message, End end);

    /** A request or an operation has failed. A turn that had begun goes on until {@link #release}. */
    protected abstract void failed(PortException cause);

    /** How many messages this read and those after it take before the next write. More than that show late replies. */
    protected int repliesExpected() {
        return 1;
    }

    /**
     * Whether this message would only fail the user's record, and end its turn. It need then not be held back as a possible
     * late reply. This must change nothing.
     */
    protected boolean wouldRefuse(ByteBuf message) {
        return false;
    }

    /** Whether replies name their request, as in Modbus TCP. The port then leaves stale input and late replies to the user. */
    protected boolean matchesReplies() {
        return false;
    }
}
