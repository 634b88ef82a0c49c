package io.kicker.ca.shared;

import io.kicker.channel.Rights;
import io.kicker.network.internal.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;

/** The messages whose payload is not a value. The others are a {@link CaHeader} alone, or one and a {@link DbrType}. */
public final class CaMessages {
    private static final int SUBSCRIPTION_SIZE = 16;

    /** The mask follows three floats that no server reads. */
    private static final int MASK_OFFSET = 12;

    private static final int LONGEST_ERROR = 480;

    private CaMessages() {}

    /** Opens a circuit, in either direction. */
    public static void writeVersion(ByteBuf out) {
        CaHeader.write(out, CaCommand.VERSION, 0, 0, CaCommand.MINOR_VERSION, 0, 0);
    }

    /** Opens a datagram of searches or of their replies. */
    public static void writeVersion(ByteBuf out, int sequence) {
        CaHeader.write(out, CaCommand.VERSION, 0, CaCommand.SEQUENCE_VALID, CaCommand.MINOR_VERSION, sequence, 0);
    }

    public static void writeSearch(ByteBuf out, String name, int searchId) {
        writeNamed(out, CaCommand.SEARCH, CaCommand.DONT_REPLY, CaCommand.MINOR_VERSION, searchId, searchId, name);
    }

    public static void writeCreateChannel(ByteBuf out, String name, int clientId) {
        writeNamed(out, CaCommand.CREATE_CHAN, 0, 0, clientId, CaCommand.MINOR_VERSION, name);
    }

    /** A message whose payload is one string, such as CLIENT_NAME. */
    public static void writeNamed(
            ByteBuf out, int command, int dataType, int count, int parameter1, int parameter2, String name) {
        int size = CaHeader.padded(ByteBufUtil.utf8Bytes(name) + 1);
        CaHeader.write(out, command, size, dataType, count, parameter1, parameter2);
        CaStrings.write(out, name, size);
    }

    /** The string that is a message's payload. */
    public static String readName(ByteBuf in, CaHeader header) {
        return CaStrings.read(in, header.payloadIndex(), header.payloadSize());
    }

    /** An EVENT_ADD request. The mask's bits are those of {@link io.kicker.pvdata.Events}. */
    public static void writeSubscribe(
            ByteBuf out, DbrType type, int count, int serverId, int subscriptionId, int mask) {
        CaHeader.write(out, CaCommand.EVENT_ADD, SUBSCRIPTION_SIZE, type.code(), count, serverId, subscriptionId);
        out.writeZero(MASK_OFFSET).writeShort(mask).writeShort(0);
    }

    /** The mask of an EVENT_ADD request; 0 if it has none. */
    public static int readMask(ByteBuf in, CaHeader header) {
        return header.payloadSize() < SUBSCRIPTION_SIZE ? 0 : in.getUnsignedShort(header.payloadIndex() + MASK_OFFSET);
    }

    public static void writeRights(ByteBuf out, int clientId, Rights rights) {
        int bits = (rights.canRead() ? 1 : 0) | (rights.canWrite() ? 2 : 0);
        CaHeader.write(out, CaCommand.ACCESS_RIGHTS, 0, 0, 0, clientId, bits);
    }

    /** An ERROR: its parameters are the channel's client id and the status; its payload, the request and a text. */
    public static void writeError(ByteBuf out, CaHeader request, int clientId, int status, String text) {
        int repeated = CaHeader.size(request.payloadSize(), request.count());
        int textSize = CaHeader.padded(Math.min(ByteBufUtil.utf8Bytes(text) + 1, LONGEST_ERROR));
        CaHeader.write(out, CaCommand.ERROR, repeated + textSize, 0, 0, clientId, status);
        request.writeTo(out);
        CaStrings.write(out, text, textSize);
    }

    /** Reads an ERROR's text, and into {@code request} the header that it repeats. */
    public static String readError(ByteBuf in, CaHeader error, CaHeader request) {
        ByteBuf payload = in.slice(error.payloadIndex(), error.payloadSize());
        if (CaHeader.messageSize(payload, 0) < 0) {
            throw new MalformedException("an ERROR lacks the header of the request that failed");
        }
        int start = request.read(payload, 0).payloadIndex();
        return CaStrings.read(payload, start, error.payloadSize() - start);
    }
}
