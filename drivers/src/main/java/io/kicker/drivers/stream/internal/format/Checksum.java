package io.kicker.drivers.stream.internal.format;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.Adler32;

/**
 * One of StreamDevice's checksum functions.
 *
 * @param size how many of the result's lowest bytes count
 * @param isSum whether it has a negative
 */
record Checksum(String name, int size, boolean isSum, ToLongFunction<String> function) {
    private static final Pattern NAME = Pattern.compile("(neg|n(?!ot)|-)?(not|~)?(.*)", Pattern.DOTALL);

    /** A name may be cut short, and then means the first here that starts so. */
    private static final List<Checksum> ALL = List.of(
            new Checksum("sum8", 1, true, Checksum::sum),
            new Checksum("sum16", 2, true, Checksum::sum),
            new Checksum("sum32", 4, true, Checksum::sum),
            new Checksum("xor8", 1, false, Checksum::xor),
            new Checksum("xor7", 1, false, bytes -> xor(bytes) & 0x7f),
            crc("crc8", 8, 0x07, 0, false, 0),
            crc("ccitt8", 8, 0x31, 0, true, 0),
            crc("crc16", 16, 0x8005, 0, false, 0),
            crc("crc16r", 16, 0x8005, 0, true, 0),
            crc("modbus", 16, 0x8005, 0xffff, true, 0),
            crc("ccitt16", 16, 0x1021, 0xffff, false, 0),
            crc("ccitt16a", 16, 0x1021, 0x1d0f, false, 0),
            crc("ccitt16x", 16, 0x1021, 0, false, 0),
            crc("crc16c", 16, 0x1021, 0, false, 0),
            crc("xmodem", 16, 0x1021, 0, false, 0),
            crc("crc32", 32, 0x04c11db7, ~0, false, ~0),
            crc("crc32r", 32, 0x04c11db7, ~0, true, ~0),
            crc("jamcrc", 32, 0x04c11db7, ~0, true, 0),
            new Checksum("adler32", 4, false, Checksum::adler),
            new Checksum(
                    "hexsum8", 1, true, bytes -> IntStream.of(hexDigits(bytes)).sum()),
            new Checksum("cpi", 1, false, Checksum::cpi),
            new Checksum("leybold", 1, false, Checksum::leybold),
            new Checksum("brkscryo", 1, false, Checksum::brooks),
            new Checksum("lrc", 1, false, bytes -> -sum(bytes)),
            new Checksum("hexlrc", 1, false, Checksum::hexLrc),
            new Checksum("bitsum8", 1, true, Checksum::bits),
            new Checksum("bitsum16", 2, true, Checksum::bits),
            new Checksum("bitsum32", 4, true, Checksum::bits));

    /** Finds a checksum, or its negative after {@code neg}, {@code n} or {@code -}, or its inverse after {@code not} or {@code ~}. */
    static Checksum named(String name) {
        Matcher parts = NAME.matcher(name.toLowerCase(Locale.ROOT));
        String stem = parts.matches() ? parts.group(3) : "";
        boolean negated = parts.group(1) != null;
        boolean inverted = parts.group(2) != null;
        Checksum plain = ALL.stream()
                .filter(checksum -> !stem.isEmpty() && checksum.name.startsWith(stem) && (checksum.isSum || !negated))
                .findFirst()
                .orElseThrow(() -> new FormatException("there is no checksum " + new Bytes(name)));
        return new Checksum(name, plain.size, false, bytes -> {
            long result = plain.function.applyAsLong(bytes);
            return (negated ? -result : result) ^ (inverted ? ~0 : 0);
        });
    }

    long of(String bytes) {
        return function.applyAsLong(bytes) & ((1L << (8 * size)) - 1);
    }

    private static Checksum crc(String name, int bits, int polynomial, int initial, boolean reflected, int finalXor) {
        return new Checksum(name, bits / 8, false, new Crc(bits, polynomial, initial, reflected, finalXor));
    }

    private static long sum(String bytes) {
        return bytes.chars().sum();
    }

    private static long xor(String bytes) {
        return bytes.chars().reduce(0, (one, other) -> one ^ other);
    }

    private static long bits(String bytes) {
        return bytes.chars().map(Integer::bitCount).sum();
    }

    private static long adler(String bytes) {
        var adler = new Adler32();
        adler.update(new Bytes(bytes).toArray());
        return adler.getValue();
    }

    /** A printable character. */
    private static long cpi(String bytes) {
        return (long) ' '
                + Integer.remainderUnsigned(bytes.chars().map(c -> c - ' ').sum(), 95);
    }

    /** Never a control character. */
    private static long leybold(String bytes) {
        long inverse = ~sum(bytes) & 0xff;
        return inverse < ' ' ? inverse + ' ' : inverse;
    }

    /** The sum of seven-bit characters, folded into six bits and made printable. */
    private static long brooks(String bytes) {
        long sum = bytes.chars().map(c -> c & 0x7f).sum();
        return '0' + ((sum ^ sum >> 6) & 0x3f);
    }

    /** The digits pair up into bytes from the end. */
    private static long hexLrc(String bytes) {
        int[] digits = hexDigits(bytes);
        return -IntStream.range(0, digits.length)
                .map(i -> (digits.length - i) % 2 == 0 ? 16 * digits[i] : digits[i])
                .sum();
    }

    private static int[] hexDigits(String bytes) {
        return bytes.chars()
                .filter(HexFormat::isHexDigit)
                .map(HexFormat::fromHexDigit)
                .toArray();
    }
}
