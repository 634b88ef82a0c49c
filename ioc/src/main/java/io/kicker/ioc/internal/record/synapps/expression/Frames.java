package io.kicker.ioc.internal.record.synapps.expression;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Binary messages for instruments, which expressions hold as escaped strings. Numbers in them are little-endian. */
final class Frames {
    private static final String ESCAPED = "0abfnrtv\\'\"";
    private static final String MEANINGS = "\000\007\b\f\n\r\t\013\\'\"";
    private static final Pattern BYTE =
            Pattern.compile("\\\\(?:x(\\p{XDigit}{1,2})|([0-7]{1,3})|(.))|.", Pattern.DOTALL);
    private static final Pattern DIRECTIVE = Pattern.compile("%(\\*?)(\\d{0,2})([hl]?)([diouxXeEfgGc])");
    private static final int MODBUS_POLYNOMIAL = 0xa001;

    private Frames() {}

    static String crc16(String message) {
        int crc = 0xffff;
        for (byte next : bytes(message)) {
            crc ^= next & 0xff;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                crc = (crc >> 1) ^ ((crc & 1) * MODBUS_POLYNOMIAL);
            }
        }
        return inHex(crc) + inHex(crc >> Byte.SIZE);
    }

    static String xor8(String message) {
        int parity = 0;
        for (byte next : bytes(message)) {
            parity ^= next;
        }
        return inHex(parity);
    }

    /** The check of Modbus ASCII, whose messages are pairs of hexadecimal digits. */
    static String lrc(String digits) {
        if (!digits.matches("(?:\\p{XDigit}{2})*")) {
            throw new ArithmeticException("LRC takes pairs of hexadecimal digits");
        }
        int sum = 0;
        for (byte next : HexFormat.of().parseHex(digits)) {
            sum += next;
        }
        return "%02X".formatted(-sum & 0xff);
    }

    /** The number of the first directive that has no asterisk. */
    static double read(String message, String format) {
        byte[] bytes = bytes(message);
        Matcher directive = DIRECTIVE.matcher(format);
        int at = 0;
        for (find(directive); !directive.group(1).isEmpty(); find(directive)) {
            at += size(directive) * (directive.group(2).isEmpty() ? 1 : Integer.parseInt(directive.group(2)));
        }
        int size = size(directive);
        if (at + size > bytes.length) {
            throw new ArithmeticException("the message is too short");
        }
        boolean signed = "dic".contains(directive.group(4));
        long bits = signed ? bytes[at + size - 1] >> Byte.SIZE : 0;
        for (int i = size - 1; i >= 0; i--) {
            bits = (bits << Byte.SIZE) | (bytes[at + i] & 0xff);
        }
        if (!isReal(directive)) {
            return (double) bits;
        }
        return size == Double.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    static String write(String format, double number) {
        Matcher directive = DIRECTIVE.matcher(format);
        find(directive);
        int size = size(directive);
        long real = size == Double.BYTES ? Double.doubleToLongBits(number) : Float.floatToIntBits((float) number);
        long bits = isReal(directive) ? real : Math.round(number);
        var message = new StringBuilder();
        for (int i = 0; i < size; i++) {
            message.append(escape((int) (bits >> (i * Byte.SIZE)) & 0xff));
        }
        return message.toString();
    }

    private static void find(Matcher directive) {
        if (!directive.find()) {
            throw new ArithmeticException("the format names no number");
        }
    }

    private static boolean isReal(Matcher directive) {
        return "eEfgG".contains(directive.group(4));
    }

    private static int size(Matcher directive) {
        if (isReal(directive)) {
            return directive.group(3).equals("l") ? Double.BYTES : Float.BYTES;
        } else if (directive.group(4).equals("c")) {
            return 1;
        }
        return directive.group(3).equals("h") ? Short.BYTES : Integer.BYTES;
    }

    private static byte[] bytes(String message) {
        var bytes = new ByteArrayOutputStream();
        for (Matcher next = BYTE.matcher(message); next.find(); ) {
            if (next.group(1) != null) {
                bytes.write(Integer.parseInt(next.group(1), 16));
            } else if (next.group(2) != null) {
                bytes.write(Integer.parseInt(next.group(2), 8));
            } else if (next.group(3) != null && ESCAPED.contains(next.group(3))) {
                bytes.write(MEANINGS.charAt(ESCAPED.indexOf(next.group(3))));
            } else {
                bytes.write(message.charAt(next.end() - 1));
            }
        }
        return bytes.toByteArray();
    }

    private static String escape(int value) {
        if (MEANINGS.indexOf(value) >= 0) {
            return "\\" + ESCAPED.charAt(MEANINGS.indexOf(value));
        }
        return value >= ' ' && value <= '~' ? Character.toString(value) : inHex(value);
    }

    private static String inHex(int value) {
        return "\\x%02x".formatted(value & 0xff);
    }
}
