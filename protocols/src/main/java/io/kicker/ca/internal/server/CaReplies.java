package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrEncoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.network.internal.SharedEncodings;
import io.kicker.network.internal.TcpConnection;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.netty.buffer.ByteBuf;
import java.nio.ByteOrder;

/** Writes what a circuit sends, above all a channel's value in the type and count that a request asks for. */
final class CaReplies {
    /** From this size on, an array is sent from its own shared encoding instead of being copied. */
    private static final int SHARED_BYTES = 32 << 10;

    private final TcpConnection connection;
    private final int longest;

    CaReplies(TcpConnection connection, int longest) {
        this.connection = connection;
        this.longest = longest;
    }

    void header(int command, int dataType, int count, int parameter1, int parameter2) {
        CaHeader.write(connection.out(CaHeader.EXTENDED_SIZE), command, 0, dataType, count, parameter1, parameter2);
    }

    /** A reply that repeats the request's type, count and id. */
    void repeat(int command, CaHeader request, int parameter1) {
        header(command, request.dataType(), request.count(), parameter1, request.parameter2());
    }

    void error(CaHeader request, int clientId, int status, String text) {
        CaMessages.writeError(connection.out(CaHeader.SIZE), request, clientId, status, text);
    }

    /** Answers a read, or sends an update. The sample's value may be changed. */
    void value(CaServerChannel target, CaHeader request, DbrType type, Sample sample) {
        try {
            if (type.family() == DbrType.Family.ACKNOWLEDGE) {
                throw new ChannelException("DBR type " + type.code() + " cannot be read");
            }
            Metadata metadata = type.hasMetadata() || type.value() == DbfType.STRING
                    ? target.channel().metadata()
                    : Metadata.NONE;
            int acknowledgement = type.value() == DbfType.STRING ? prepareText(target, type, sample) : 0;
            if (sample.type() == ScalarType.STRING
                    && type.value() == DbfType.DOUBLE
                    && target.channel().isLink()) {
                sample.setDouble(Double.NaN);
            }
            if (sample.isArray() || (request.count() > 1 && target.capacity() > 1)) {
                array(target, request, type, sample, metadata, acknowledgement);
            } else {
                scalar(target, request, type, sample, metadata, acknowledgement);
            }
        } catch (RuntimeException | Error e) {
            noValue(target, request, type, Eca.GETFAIL, target.explain(e));
        }
    }

    /** About how many bytes {@link #value} would send. */
    static long sizeOf(CaServerChannel target, CaHeader request, DbrType type, Sample sample) {
        int length = sample.isArray() ? sample.getArray().length() : 1;
        return type.size(Math.min(request.count() == 0 ? length : request.count(), target.capacity()));
    }

    /** Says why there is no value. Clients expect as many zeros as the value would have taken. */
    void noValue(CaServerChannel target, CaHeader request, DbrType type, int status, String reason) {
        // libca drops an update that has no payload, and its status with it.
        int count = Math.max(1, Math.min(request.count(), target.capacity()));
        if (request.command() == CaCommand.READ || type.size(count) > SHARED_BYTES) {
            target.refuse(request, status, reason);
            return;
        }
        int size = CaHeader.padded((int) type.size(count));
        ByteBuf out = connection.out(CaHeader.EXTENDED_SIZE + size);
        CaHeader.write(out, request.command(), size, type.code(), count, status, request.parameter2());
        out.writeZero(size);
    }

    /** Puts in the sample the text that only the channel knows, and returns an STSACK's two words. */
    private static int prepareText(CaServerChannel target, DbrType type, Sample sample) {
        Channel channel = target.channel();
        if (type.family() == DbrType.Family.CLASS) {
            sample.setString(channel.describe().recordType());
        } else if (target.isEnum()) {
            sample.setString(channel.label((int) sample.getLong()));
        }
        return type.family() == DbrType.Family.STSACK
                ? (channel.transientsNeedAcknowledging() ? 1 << 16 : 0)
                        | channel.unacknowledged().code()
                : 0;
    }

    private void scalar(
            CaServerChannel target,
            CaHeader request,
            DbrType type,
            Sample sample,
            Metadata metadata,
            int acknowledgement) {
        int size = (int) type.size(1);
        int padded = CaHeader.padded(size);
        ByteBuf out = connection.out(CaHeader.SIZE + padded);
        int start = out.writerIndex();
        try {
            CaHeader.write(
                    out, request.command(), padded, type.code(), 1, success(target, request), request.parameter2());
            prefix(out, type, sample, metadata, acknowledgement);
            DbrEncoder.writeScalar(out, type.value(), sample, metadata.precision());
            out.writeZero(padded - size);
        } catch (RuntimeException | Error e) {
            out.writerIndex(start);
            throw e;
        }
    }

    /** A count of 0 means the present length. A longer one is filled with zeros, up to the channel's capacity. */
    private void array(
            CaServerChannel target,
            CaHeader request,
            DbrType type,
            Sample sample,
            Metadata metadata,
            int acknowledgement) {
        int length = sample.isArray() ? sample.getArray().length() : 1;
        int wanted = request.count() == 0 ? Math.min(length, target.channel().fieldCapacity()) : request.count();
        int count = Math.min(wanted, target.capacity());
        if (type.size(count) > longest) {
            target.refuse(
                    request,
                    Eca.TOLARGE,
                    "the value is over the limit of " + longest + " bytes (EPICS_KICKER_MAX_MESSAGE_BYTES)");
            return;
        }
        ScalarType element = type.value().scalar();
        // Signed and unsigned bytes are the same on the wire, so an image need not be converted.
        Array elements = Conversions.toArray(
                sample,
                element == ScalarType.UBYTE && sample.type() == ScalarType.BYTE ? ScalarType.BYTE : element,
                count,
                metadata.precision());
        if (count > 0 && count < length && target.channel().isCharacters()) {
            elements = elements.slice(0, count - 1);
        }
        int size = CaHeader.padded((int) type.size(count));
        int bytes = elements.length() * type.value().width();
        boolean shared = bytes >= SHARED_BYTES && element != ScalarType.STRING && isSame(elements, sample);

        ByteBuf out = connection.out(CaHeader.EXTENDED_SIZE + (shared ? type.valueOffset() : size));
        ByteBuf encoded = shared ? SharedEncodings.OF_PROCESS.retain(elements, ByteOrder.BIG_ENDIAN) : null;
        CaHeader.write(
                out, request.command(), size, type.code(), count, success(target, request), request.parameter2());
        prefix(out, type, sample, metadata, acknowledgement);
        int zeros = size - type.valueOffset() - bytes;
        if (encoded == null) {
            DbrEncoder.writeElements(out, elements);
            out.writeZero(zeros);
        } else {
            connection.sendShared(encoded);
            if (zeros > 0) {
                connection.out(zeros).writeZero(zeros);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // only the very same array keeps its encoding for the next reader
    private static boolean isSame(Array elements, Sample sample) {
        return sample.isArray() && sample.getArray() == elements;
    }

    private static void prefix(ByteBuf out, DbrType type, Sample sample, Metadata metadata, int acknowledgement) {
        DbrEncoder.writePrefix(out, type, sample, metadata);
        if (acknowledgement != 0) {
            out.setInt(out.writerIndex() - Integer.BYTES, acknowledgement);
        }
    }

    /** The deprecated READ has the client's id where the others have their status. */
    private static int success(CaServerChannel target, CaHeader request) {
        return request.command() == CaCommand.READ ? target.clientId() : Eca.NORMAL;
    }
}
