package io.kicker.pva.shared;

import io.kicker.limit.Settings;
import io.kicker.network.internal.TcpConnection;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns one connection's frames into whole messages. Only a segmented message is copied. */
public final class Reassembler {
    private final MessageReader reader;
    private final int largestMessage;
    private final Consumer<MessageReader> receiver;
    private @Nullable ByteBuf segments;
    private long firstHeader;

    /** The receiver is given each whole message, control messages too, readable only during the call. */
    public Reassembler(Settings settings, Consumer<MessageReader> receiver) {
        reader = new MessageReader(settings);
        largestMessage = settings.get(TcpConnection.MESSAGE_BYTES);
        this.receiver = receiver;
    }

    /** Takes the frame at an index, which must be all there. The buffer's own indexes are left alone. */
    public void accept(ByteBuf buffer, int index) {
        if (openIfWhole(buffer, index) != null) {
            receiver.accept(reader);
        } else {
            append(PvaHeader.flags(reader.header()) & PvaHeader.SEGMENT);
        }
    }

    /** Opens a frame that is a message by itself, without taking it; null if it has to go to {@link #accept}. */
    public @Nullable MessageReader openIfWhole(ByteBuf buffer, int index) {
        reader.open(buffer, index);
        boolean isSegment = (PvaHeader.flags(reader.header()) & PvaHeader.SEGMENT) != 0;
        return (!isSegment && segments == null) || reader.isControl() ? reader : null;
    }

    /** The bytes kept of a message whose last segment has not come. */
    public int heldBytes() {
        return segments == null ? 0 : segments.capacity();
    }

    /** The bytes that have arrived of such a message. */
    public int receivedBytes() {
        return segments == null ? 0 : segments.writerIndex();
    }

    private void append(int segment) {
        ByteBuf whole = segments;
        if (whole == null && segment == PvaHeader.FIRST_SEGMENT) {
            whole = Unpooled.wrappedBuffer(new byte[0]);
            firstHeader = reader.header();
        } else if (whole == null
                || (segment & PvaHeader.LAST_SEGMENT) == 0
                || reader.command() != PvaHeader.command(firstHeader)) {
            throw reader.fault("segments are out of order");
        }
        if (reader.remaining() > largestMessage - whole.writerIndex()) {
            throw reader.fault("its segments add up to more than the limit of " + largestMessage + " bytes");
        }
        whole = withRoom(whole, reader.remaining()).writeBytes(reader.readBytes(reader.remaining()));
        segments = segment == PvaHeader.LAST_SEGMENT ? null : whole;
        if (segments == null) {
            receiver.accept(reader.open(firstHeader, whole, 0, whole.writerIndex()));
            reader.detach();
        }
    }

    /** Grows by half, on the heap, so that a closed connection has nothing to release. */
    private ByteBuf withRoom(ByteBuf whole, int more) {
        if (whole.writableBytes() >= more) {
            return whole;
        }
        long capacity = Math.max(whole.writerIndex() + more, whole.capacity() * 3L / 2);
        return Unpooled.wrappedBuffer(new byte[(int) Math.min(capacity, largestMessage)])
                .clear()
                .writeBytes(whole);
    }
}
