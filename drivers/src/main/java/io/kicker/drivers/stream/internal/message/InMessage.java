package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.Input;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The string of an {@code in} command, without its terminator.
 *
 * @param separator what stands between the elements of an array
 * @param ignoresExtraInput whether a reply may go on after the last part
 * @param location where the command is
 */
public record InMessage(
        List<Part> parts,
        List<FixedPart> separator,
        boolean ignoresExtraInput,
        Location location,
        StreamLimits limits) {
    public InMessage {
        parts = List.copyOf(parts);
        separator = List.copyOf(separator);
    }

    /**
     * Matches a reply from left to right. As in StreamDevice, the sink gets each value at once, so it has those that
     * come before a mismatch too.
     *
     * @param current what formats with the flag {@code =} compare with
     * @return null if it matches
     */
    public @Nullable Mismatch match(Bytes reply, ValueSink sink, ValueSource current) {
        var in = new Input(reply.latin1());
        for (Part part : parts) {
            int start = in.position();
            String expected;
            try {
                expected = match(part, in, sink, current);
            } catch (FormatException e) {
                in.moveTo(start);
                expected = "input that can be checked (" + e.getMessage() + ")";
            }
            if (expected != null) {
                return new Mismatch(new Bytes(in.text()), in.position(), expected, part.location());
            }
        }
        boolean done = ignoresExtraInput || in.remaining() == 0;
        return done ? null : new Mismatch(new Bytes(in.text()), in.position(), "the end", location);
    }

    /**
     * For a simulated instrument: a reply from which {@link #match} reads these values, as far as the formats allow.
     *
     * @throws FormatException if a format cannot show its value
     */
    public Bytes print(ValueSource source) {
        return Printer.print(parts, separator, Direction.IN, source, limits);
    }

    /** Gives null if the part matches, and else what was expected where the input now stands. */
    private @Nullable String match(Part part, Input in, ValueSink sink, ValueSource current) {
        if (!(part instanceof Format format)) {
            return match((FixedPart) part, in);
        } else if (format.compares()) {
            Bytes printed = Printer.print(List.of(format), separator, Direction.OUT, current, limits);
            return match(new FixedPart.Literal(printed, format.location()), in);
        } else if (format.skips()) {
            return format.scan(in) == null ? format.expected() : null;
        }
        int start = in.position();
        List<FormatValue> values = scan(format, in, sink.capacity(format));
        if (values.isEmpty()) {
            return format.expected();
        } else if (!sink.put(format, values)) {
            in.moveTo(start);
            return "a value that the record accepts (" + format + ")";
        }
        return null;
    }

    private static @Nullable String match(FixedPart part, Input in) {
        int start = in.position();
        return part.match(in) ? null : part.expected(in, in.position() - start);
    }

    /** A separator that no element follows is passed over all the same, as in StreamDevice. */
    private List<FormatValue> scan(Format format, Input in, int capacity) {
        var values = new ArrayList<FormatValue>(1);
        do {
            FormatValue value = format.scan(in);
            if (value == null) {
                break;
            }
            values.add(value);
        } while (values.size() < capacity && FixedPart.matchAll(separator, in));
        return values;
    }
}
