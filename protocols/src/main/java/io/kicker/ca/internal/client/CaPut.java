package io.kicker.ca.internal.client;

import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrEncoder;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.internal.Assignment;
import io.netty.buffer.ByteBufUtil;
import java.math.BigInteger;
import java.util.Map;

/** A value made ready for a channel's native type. What the server would silently cut or wrap is refused here. */
record CaPut(DbfType type, Sample sample, int bytes) {
    /** The most bits that a double holds exactly. */
    private static final int EXACT_BITS = 53;

    /** @throws IllegalArgumentException if the value does not suit the channel */
    static CaPut of(Object given, NativeForms.Layout layout, int capacity) {
        Object value = withoutFieldNames(given);
        DbfType type = isSentAsText(value, layout) ? DbfType.STRING : layout.element();
        if (!layout.isArray()) {
            Object scalar = convert(type, false, value);
            requireShort(scalar);
            return new CaPut(type, new Sample().setValue(scalar), type.width());
        }
        var array = (Array) convert(type, true, value);
        if (array.length() > capacity) {
            throw new IllegalArgumentException(array.length() + " elements do not fit in its " + capacity);
        }
        if (type == DbfType.STRING) {
            array.toList().forEach(CaPut::requireShort);
        }
        long bytes = (long) array.length() * type.width();
        if (bytes > Integer.MAX_VALUE - 2 * CaCircuit.ROOM) {
            throw new IllegalArgumentException(bytes + " bytes are too many for one message");
        }
        return new CaPut(type, new Sample().setArray(array), (int) bytes);
    }

    private static Object withoutFieldNames(Object given) {
        Object value = given instanceof Structure structure ? structure.toMap() : given;
        if (!(value instanceof Map<?, ?> fields)) {
            return value;
        }
        for (String name : new String[] {"value", PlainValue.INDEX, "index"}) {
            Object inner = fields.get(name);
            if (inner != null && fields.size() == 1) {
                return withoutFieldNames(inner);
            }
        }
        throw new IllegalArgumentException("Channel Access can write only the field value, not " + fields.keySet());
    }

    /** Only the server knows an enum's labels; and a 64-bit field, which it serves as a double, takes text exactly. */
    private static boolean isSentAsText(Object value, NativeForms.Layout layout) {
        if (layout.isEnum()) {
            return value instanceof String;
        }
        if (layout.isArray() || layout.element() != DbfType.DOUBLE) {
            return false;
        }
        boolean whole = value instanceof Long
                || value instanceof BigInteger
                || (value instanceof String text && text.length() > 15 && text.matches("-?[1-9]\\d{15,19}"));
        int bits = whole ? new BigInteger(value.toString()).bitLength() : 0;
        return bits > EXACT_BITS && bits <= Long.SIZE;
    }

    private static Object convert(DbfType type, boolean isArray, Object value) {
        try {
            return Assignment.convert(isArray ? type.scalar().array() : type.scalar(), value);
        } catch (IllegalArgumentException e) {
            if (type != DbfType.CHAR) {
                throw e;
            }
            // CHAR stands for signed fields too.
            return Assignment.convert(isArray ? ScalarType.BYTE.array() : ScalarType.BYTE, value);
        }
    }

    private static void requireShort(Object value) {
        if (value instanceof String text && ByteBufUtil.utf8Bytes(text) >= DbfType.STRING.width()) {
            throw new IllegalArgumentException("a Channel Access string holds 39 bytes, not "
                    + ByteBufUtil.utf8Bytes(text) + "; for a longer one, end the field's name with $, or use pva://");
        }
    }

    void write(CaCircuit circuit, int command, int serverId, int requestId) {
        DbrEncoder.writePut(circuit.buffer(bytes + CaCircuit.ROOM), command, type, serverId, requestId, sample);
    }
}
