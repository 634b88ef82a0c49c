package io.kicker.services.sitelog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.ioc.time.TimeFormat;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.ByteStrings;
import io.kicker.text.PrintfDirective;
import java.io.ByteArrayOutputStream;
import java.time.ZoneId;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a put as a line, in either of the caPutLog module's formats. */
final class PutFormats {
    private static final int LONGEST_TEXT_LINE = 254;

    /** How much of an array the JSON holds, if a string counts as 40 bytes. */
    private static final int ARRAY_BYTES = 400;

    private static final int STRING_BYTES = 40;

    private final Map<String, String> members = new ConcurrentSkipListMap<>();
    private volatile String timeFormat = "%d-%b-%y %H:%M:%S";

    void setTimeFormat(String format) {
        timeFormat = format;
    }

    void setMember(String name, @Nullable String value) {
        if (value == null) {
            members.remove(name);
        } else {
            members.put(name, value);
        }
    }

    /** As in {@code 02-Jan-30 03:04:05 10.0.0.7 ann Q1:I new=2.5 old=0}. */
    String text(Burst burst) {
        TrappedPut put = burst.last();
        String line = time(timeFormat, put) + " " + put.caller().address().getHostAddress()
                + " " + word(put.caller().user()) + " " + word(put.pv())
                + " new=" + first(put.after()) + " old=" + first(burst.before())
                + (burst.hasRange() ? " min=" + first(burst.least()) + " max=" + first(burst.most()) : "");
        return cut(line, LONGEST_TEXT_LINE);
    }

    /** A client chooses its user's name, which must neither pass for other columns nor push them off the line. */
    private static String word(String text) {
        return text.isEmpty() ? "-" : cut(escape(text).replace(" ", "\\x20"), 2 * STRING_BYTES);
    }

    /** The text format shows only an array's first element. */
    private static String first(Sample sample) {
        Sample value = !sample.isArray()
                ? sample
                : sample.getArray().length() > 0
                        ? element(sample.getArray(), 0)
                        : sample.type() == ScalarType.STRING ? new Sample().setString("") : new Sample();
        if (value.type() == ScalarType.STRING) {
            return '"' + escape(cut(value.getString(), STRING_BYTES - 1)) + '"';
        }
        return value.type().isFloating() ? general(value.getDouble(), 6) : integer(value);
    }

    private static String escape(String text) {
        return ByteStrings.escape(cut(text, ARRAY_BYTES).getBytes(UTF_8)).replace("'", "\\'");
    }

    String json(Burst burst) {
        TrappedPut put = burst.last();
        var line = new StringJoiner(",", "{", "}");
        line.add("\"date\":" + quote(time("%Y-%m-%d", put)))
                .add("\"time\":" + quote(time("%H:%M:%S.%03f", put)))
                .add("\"host\":" + quote(put.caller().address().getHostAddress()))
                .add("\"user\":" + quote(put.caller().user()));
        members.forEach((name, value) -> line.add(quote(name) + ":" + quote(value)));
        line.add("\"pv\":" + quote(put.pv()));
        addValue(line, "new", put.after());
        addValue(line, "old", burst.before());
        if (burst.hasRange()) {
            addValue(line, "min", burst.least());
            addValue(line, "max", burst.most());
            line.add("\"burst\":" + burst.more());
        }
        return line.toString();
    }

    private static void addValue(StringJoiner line, String name, Sample value) {
        if (value.isArray()) {
            line.add(quote(name) + ":[" + elements(value) + "]");
            line.add(quote(name + "-size") + ":" + value.getArray().length());
        } else {
            line.add(quote(name) + ":" + scalar(value));
        }
    }

    static boolean isText(Sample value) {
        return value.isArray() && value.type() == ScalarType.BYTE;
    }

    private static String elements(Sample value) {
        Array array = value.getArray();
        int width =
                value.type() == ScalarType.STRING ? STRING_BYTES : value.type().width();
        IntStream shown = IntStream.range(0, Math.min(array.length(), ARRAY_BYTES / width));
        if (isText(value)) {
            var bytes = new ByteArrayOutputStream();
            shown.map(i -> (int) array.getLong(i)).takeWhile(b -> b != 0).forEach(bytes::write);
            return quote(bytes.toString(UTF_8));
        }
        return shown.mapToObj(i -> scalar(element(array, i))).collect(Collectors.joining(","));
    }

    private static String scalar(Sample value) {
        if (value.type() == ScalarType.STRING) {
            return quote(value.getString());
        } else if (!value.type().isFloating()) {
            return integer(value);
        } else if (!Double.isFinite(value.getDouble())) {
            return quote(Double.toString(value.getDouble()).replace("NaN", "Nan"));
        }
        String number = general(value.getDouble(), value.type() == ScalarType.FLOAT ? 8 : 17);
        return number.contains(".") || number.contains("e") ? number : number + ".0";
    }

    private static Sample element(Array array, int index) {
        var type = (ScalarType) array.elementType();
        return type.isInteger()
                ? new Sample().setInteger(type, array.getLong(index))
                : new Sample().setValue(array.get(index));
    }

    private static String integer(Sample value) {
        long bits = value.type() == ScalarType.BYTE ? value.getLong() & 0xff : value.getLong();
        return value.type().isUnsigned() ? Long.toUnsignedString(bits) : Long.toString(bits);
    }

    private static String general(double value, int digits) {
        return Double.isNaN(value) ? "nan" : new PrintfDirective("", 0, digits, 'g').printReal(value);
    }

    private static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(cut(text, ARRAY_BYTES))) + '"';
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }

    private static String time(String format, TrappedPut put) {
        return TimeFormat.format(format, put.epochNanos(), ZoneId.systemDefault());
    }
}
