package io.kicker.pva.internal.server;

import io.kicker.pva.shared.MessageReader;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteOrder;

/**
 * Reads one client's pvRequests. Clients ask the same of thousands of channels, so a repeat of the last is recognised
 * by its bytes and shares its {@link Request}.
 */
final class RequestReader {

    private static final int LONGEST_REMEMBERED = 1 << 10;

    private static final int BYTES_PER_CHARACTER = 8;

    private ByteBuf lastBytes = Unpooled.EMPTY_BUFFER;
    private ByteOrder lastOrder = ByteOrder.LITTLE_ENDIAN;
    private Request last = Request.DEFAULT;
    private long lastPaths;
    private int lastFootprint;

    Request read(MessageReader in) {
        ByteBuf upcoming = in.peek();
        int known = lastBytes.readableBytes();
        if (known > 0 && in.order().equals(lastOrder) && ByteBufUtil.equals(upcoming, 0, lastBytes, 0, known)) {
            in.skip(known);
            return last;
        }
        Request request = decode(in);
        last = request.equals(last) ? last : request;
        lastOrder = in.order();
        int length = upcoming.readableBytes() - in.remaining();
        lastFootprint = (int) Math.min(Integer.MAX_VALUE / 2, length + BYTES_PER_CHARACTER * lastPaths);
        lastBytes = length > LONGEST_REMEMBERED || in.usedTypeCache()
                ? Unpooled.EMPTY_BUFFER
                : Unpooled.wrappedBuffer(ByteBufUtil.getBytes(upcoming, 0, length));
        return last;
    }

    /** About how many bytes the last request takes, if it is not shared. */
    int lastFootprint() {
        return lastFootprint;
    }

    private Request decode(MessageReader in) {
        Structure structure = in.readTypedStructure();
        lastPaths = pathLength(structure.type(), 0);
        if (lastPaths > in.settings().get(Request.LENGTH)) {
            throw in.fault(
                    "a pvRequest's paths add up to more than " + in.settings().describe(Request.LENGTH, "characters"));
        }
        return Request.from(structure);
    }

    private static long pathLength(StructureType type, long prefix) {
        long total = 0;
        for (Field field : type.fields()) {
            long path = prefix + field.name().length() + 1;
            total += path + (field.type() instanceof StructureType inner ? pathLength(inner, path) : 0);
        }
        return total;
    }
}
