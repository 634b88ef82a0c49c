package io.kicker.drivers.modbus.internal;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a value lies in registers. The order is that of the numbers by which scripts may name them. {@code LE} has the low
 * word first, and {@code BS} swaps the bytes of each word.
 */
enum DataType {
    INT16,
    INT16SM,
    BCD_UNSIGNED,
    BCD_SIGNED,
    UINT16,
    INT32_LE,
    INT32_LE_BS,
    INT32_BE,
    INT32_BE_BS,
    UINT32_LE,
    UINT32_LE_BS,
    UINT32_BE,
    UINT32_BE_BS,
    INT64_LE,
    INT64_LE_BS,
    INT64_BE,
    INT64_BE_BS,
    UINT64_LE,
    UINT64_LE_BS,
    UINT64_BE,
    UINT64_BE_BS,
    FLOAT32_LE,
    FLOAT32_LE_BS,
    FLOAT32_BE,
    FLOAT32_BE_BS,
    FLOAT64_LE,
    FLOAT64_LE_BS,
    FLOAT64_BE,
    FLOAT64_BE_BS,
    STRING_HIGH,
    STRING_LOW,
    STRING_HIGH_LOW,
    STRING_LOW_HIGH,
    ZSTRING_HIGH,
    ZSTRING_LOW,
    ZSTRING_HIGH_LOW,
    ZSTRING_LOW_HIGH;

    private static final int SIGN = 0x8000;

    /** The registers of one number. */
    final int words = name().contains("64") ? 4 : name().contains("32") ? 2 : 1;

    final boolean isText = name().contains("STRING");
    final boolean endsWithZero = name().startsWith("Z");
    final int charactersPerWord = name().contains("HIGH") && name().contains("LOW") ? 2 : 1;

    final boolean isFloat = name().startsWith("FLOAT");
    private final boolean isUnsigned = name().startsWith("UINT");
    private final boolean isLowWordFirst = name().contains("_LE");
    private final boolean swapsBytes = name().endsWith("_BS") || name().contains("STRING_LOW");

    /** By its name, in any case. */
    static Optional<DataType> named(String name) {
        return Stream.of(values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** A fraction is dropped, and a {@code UINT64} gives its 64 bits. */
    long getLong(int[] registers, int at) {
        if (isFloat) {
            return (long) getDouble(registers, at);
        }
        long bits = getBits(registers, at);
        int sign = (bits & SIGN) == 0 ? 1 : -1;
        int unused = Long.SIZE - Short.SIZE * words;
        return switch (this) {
            case INT16SM -> sign * (bits & ~SIGN);
            case BCD_UNSIGNED -> fromBcd(bits);
            case BCD_SIGNED -> sign * fromBcd(bits & ~SIGN);
            default -> isUnsigned ? bits : (bits << unused) >> unused;
        };
    }

    double getDouble(int[] registers, int at) {
        if (isFloat) {
            long bits = getBits(registers, at);
            return words == 2 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        }
        long value = getLong(registers, at);
        return isUnsigned && value < 0 ? Double.parseDouble(Long.toUnsignedString(value)) : (double) value;
    }

    /** Says whether the value fits. A plain integer may be signed or unsigned, since databases often mix the two. */
    boolean putLong(int[] registers, int at, long value) {
        if (isFloat) {
            return putDouble(registers, at, (double) value);
        }
        long size = Math.abs(value);
        long sign = value < 0 ? SIGN : 0;
        int bits = Short.SIZE * words;
        putBits(
                registers,
                at,
                switch (this) {
                    case INT16SM -> sign | size;
                    case BCD_UNSIGNED, BCD_SIGNED -> sign | toBcd(size);
                    default -> value;
                });
        return switch (this) {
            case INT16SM -> value > -SIGN && value < SIGN;
            case BCD_UNSIGNED -> value >= 0 && value <= 9999;
            case BCD_SIGNED -> value >= -7999 && value <= 7999;
            default -> bits == Long.SIZE || (value >= -(1L << (bits - 1)) && value < (1L << bits));
        };
    }

    /** Says whether the value fits. An integer drops the fraction. */
    boolean putDouble(int[] registers, int at, double value) {
        if (isFloat) {
            putBits(registers, at, words == 2 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value));
            return words == 4 || Float.isInfinite((float) value) == Double.isInfinite(value);
        } else if (words == 4 && isUnsigned && value >= 0x1p63 && value < 0x1p64) {
            return putLong(registers, at, (long) (value - 0x1p64));
        }
        return value >= -0x1p63 && value < 0x1p63 && putLong(registers, at, (long) value);
    }

    byte getCharacter(int[] registers, int at, int index) {
        return (byte) (registers[at + index / charactersPerWord] >> shiftOf(index));
    }

    int[] toRegisters(byte[] text) {
        var registers = new int[(text.length + charactersPerWord - 1) / charactersPerWord];
        for (int i = 0; i < text.length; i++) {
            registers[i / charactersPerWord] |= Byte.toUnsignedInt(text[i]) << shiftOf(i);
        }
        return registers;
    }

    private int shiftOf(int character) {
        return (character % charactersPerWord == 0) == swapsBytes ? 0 : Byte.SIZE;
    }

    private long getBits(int[] registers, int at) {
        long bits = 0;
        for (int i = 0; i < words; i++) {
            bits |= (long) ordered(registers[at + i]) << positionOf(i);
        }
        return bits;
    }

    private void putBits(int[] registers, int at, long bits) {
        for (int i = 0; i < words; i++) {
            registers[at + i] = ordered((int) (bits >> positionOf(i)) & 0xffff);
        }
    }

    private int positionOf(int word) {
        return Short.SIZE * (isLowWordFirst ? word : words - 1 - word);
    }

    private int ordered(int word) {
        return swapsBytes ? Character.reverseBytes((char) word) : word;
    }

    private static long fromBcd(long digits) {
        return digits == 0 ? 0 : 10 * fromBcd(digits >> 4) + (digits & 0xf);
    }

    private static long toBcd(long value) {
        return value == 0 ? 0 : (toBcd(value / 10) << 4) | (value % 10);
    }
}
