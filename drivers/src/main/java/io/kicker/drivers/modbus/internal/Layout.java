package io.kicker.drivers.modbus.internal;

import io.kicker.channel.Sample;
import io.kicker.drivers.asyn.internal.support.AsynLink;
import io.kicker.drivers.asyn.internal.support.Binding;
import io.kicker.drivers.asyn.internal.support.Binding.Kind;
import io.kicker.ioc.device.DeviceException;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * How one record's value lies in a port's words.
 *
 * @param readAs the type that an integer which is read has to fit
 * @param mask the bits of a digital value
 * @param capacity the most elements or characters that are read
 * @param mostWritten the most characters that are written
 */
record Layout(Kind kind, DataType type, ScalarType readAs, boolean isBits, int mask, int capacity, int mostWritten) {
    static final int WHOLE_WORD = 0xffff;

    static Layout of(ModbusPort.Config port, Binding binding) throws DeviceException {
        String[] parts = binding.link().parameter().split("=", 2);
        String name = parts[0].strip();
        DataType type = name.isEmpty() || name.equalsIgnoreCase("MODBUS_DATA")
                ? port.type()
                : DataType.named(name).orElseThrow(() -> AsynLink.fault("Modbus has no data type " + name));
        Kind kind = binding.kind();
        boolean isBits = port.function().isForBits();
        if (kind != Kind.OCTET && (isBits || kind == Kind.DIGITAL)) {
            type = DataType.UINT16;
        }
        if (type.isText != (kind == Kind.OCTET) || (type.isText && isBits)) {
            throw AsynLink.fault((isBits ? "a port of bits" : type) + " does not suit this DTYP");
        }
        int length = parts.length == 1 ? Integer.MAX_VALUE : lengthOf(type, parts[1].strip());
        int capacity = type.isText ? Math.min(binding.capacity(), length) - 1 : binding.capacity();
        int mask = binding.link().mask();
        ScalarType held = binding.valueType().isInteger() ? binding.valueType() : ScalarType.LONG;
        return new Layout(
                kind,
                type,
                kind == Kind.INT32 ? ScalarType.INT : held,
                isBits,
                mask == 0 ? WHOLE_WORD : mask,
                capacity,
                length);
    }

    private static int lengthOf(DataType type, String text) throws DeviceException {
        if (!type.isText || !text.matches("0*[1-9]\\d{0,8}")) {
            throw AsynLink.fault(type.isText ? '"' + text + "\" is not a length" : type + " takes no length");
        }
        return Integer.parseInt(text);
    }

    /** The words that a read at an absolute address asks for. As in the modbus module, that follows the DTYP. */
    int wordsToRead(int most) {
        long wanted = switch (kind) {
            case DIGITAL -> 1;
            case INT32 -> 2;
            case INT64, FLOAT64 -> 4;
            case INT_ARRAY, FLOAT_ARRAY -> (long) capacity * type.words;
            case OCTET -> capacity + 1L;
        };
        return Math.max(type.words, (int) Math.min(wanted, most));
    }

    /** Whether a poll is told to the record. As in the modbus module, most kinds hear of each one. */
    boolean isNews(int[] words, int[] before, int at) {
        return switch (kind) {
            case DIGITAL -> ((words[at] ^ before[at]) & mask) != 0;
            case INT_ARRAY, OCTET -> !Arrays.equals(words, before);
            default -> true;
        };
    }

    /** @throws DeviceException if a number does not fit in the integer that is read */
    void decode(int[] words, int at, Sample into) throws DeviceException {
        int count = Math.min(capacity, (words.length - at) / type.words);
        switch (kind) {
            case DIGITAL -> into.setInteger(ScalarType.INT, words[at] & mask);
            case INT32 -> {
                int lowBits = (int) integer(words, at);
                into.setInteger(ScalarType.INT, lowBits);
            }
            case INT64 -> into.setInteger(ScalarType.LONG, integer(words, at));
            case FLOAT64 -> into.setDouble(type.getDouble(words, at));
            case INT_ARRAY -> {
                var values = new long[count];
                for (int i = 0; i < count; i++) {
                    values[i] = integer(words, at + i * type.words);
                }
                into.setArray(Array.wrap(ScalarType.LONG, values));
            }
            case FLOAT_ARRAY -> {
                var values = new double[count];
                Arrays.setAll(values, i -> type.getDouble(words, at + i * type.words));
                into.setArray(Array.wrap(ScalarType.DOUBLE, values));
            }
            case OCTET -> into.setArray(Array.wrap(ScalarType.BYTE, text(words, at)));
        }
    }

    /** An integer that is no wider than the record's keeps its bits, since databases often mix signed and unsigned. */
    private long integer(int[] words, int at) throws DeviceException {
        int bits = Byte.SIZE * readAs.width();
        if (type.isFloat || Short.SIZE * type.words > bits) {
            double value = type.getDouble(words, at);
            double least = readAs.isUnsigned() ? 0 : -Math.scalb(1.0, bits - 1);
            if (!(value >= least && value < Math.min(least + Math.scalb(1.0, bits), 0x1p63))) {
                String what = type.isFloat ? String.valueOf(value) : type.name();
                throw new DeviceException(Condition.HWLIMIT, what + " does not fit in " + bits + " bits");
            }
        }
        return type.getLong(words, at);
    }

    /** The characters, and a zero after them if there is room. */
    private byte[] text(int[] words, int at) {
        int most = Math.min(capacity, (words.length - at) * type.charactersPerWord);
        var text = new byte[most + 1];
        int length = 0;
        while (length < most && (text[length] = type.getCharacter(words, at, length)) != 0) {
            length++;
        }
        return Arrays.copyOf(text, Math.min(length + 1, capacity));
    }

    /**
     * The words to write.
     *
     * @throws DeviceException if a number does not fit the data type, or an array or a text the room
     */
    int[] encode(Sample value, int room) throws DeviceException {
        if (kind == Kind.DIGITAL) {
            var word = new int[1];
            int picked = (int) value.getLong() & mask;
            if (!type.putLong(word, 0, picked)) {
                throw new DeviceException(Condition.HWLIMIT, picked + " does not fit in " + type);
            }
            return word;
        } else if (kind == Kind.OCTET) {
            return encodeText(value, room);
        }
        Array values = kind.isScalar() ? Array.of(value.type(), List.of(value.value())) : value.getArray();
        int count = kind.isScalar() ? 1 : fitting(values, room / type.words, "elements");
        var words = new int[count * type.words];
        for (int i = 0; i < count; i++) {
            if (isBits) {
                words[i] = values.getLong(i) == 0 ? 0 : 1;
            } else if (!(value.type().isFloating()
                    ? type.putDouble(words, i * type.words, values.getDouble(i))
                    : type.putLong(words, i * type.words, values.getLong(i)))) {
                throw new DeviceException(Condition.HWLIMIT, values.get(i) + " does not fit in " + type);
            }
        }
        return words;
    }

    private int[] encodeText(Sample value, int room) throws DeviceException {
        Array given = value.getArray();
        int most = Math.min(mostWritten, room * type.charactersPerWord);
        int length = fitting(given, type.endsWithZero && mostWritten == most ? most - 1 : most, "characters");
        var text = new byte[Math.min(most, type.endsWithZero ? length + 1 : length)];
        given.slice(0, length).writeTo(ByteBuffer.wrap(text));
        return type.toRegisters(text);
    }

    /** How many of the elements are written. Only zeros at the end may be left out. */
    private static int fitting(Array values, int most, String what) throws DeviceException {
        for (int i = most; i < values.length(); i++) {
            if (values.getDouble(i) != 0) {
                throw new DeviceException(Condition.WRITE, values.length() + " " + what + " do not fit in " + most);
            }
        }
        return Math.min(values.length(), most);
    }
}
