package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.Input;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a request with the formats that printed it. Those do not say where a value ends, as in {@code "%s,%02d%d"}, so
 * this tries each end, the furthest first, and takes a value only if it prints as exactly those bytes.
 */
final class RequestMatcher {
    /** The values of one format, and of those after it. */
    private record Reading(
            @Nullable Format format,
            List<FormatValue> values,
            @Nullable Reading next) {}

    private static final Reading END = new Reading(null, List.of(), null);

    private final List<Part> parts;
    private final String separator;
    private final String request;
    private final ValueSink sink;
    private final StreamLimits limits;
    private final Map<Long, Optional<Reading>> known = new HashMap<>();
    private long stepsLeft;

    RequestMatcher(OutMessage message, Bytes request, ValueSink sink) {
        var printed = new StringBuilder();
        FixedPart.printAll(message.separator(), printed);
        this.parts = message.parts();
        this.separator = printed.toString();
        this.request = request.latin1();
        this.sink = sink;
        limits = message.limits();
        stepsLeft = limits.get(StreamLimits.MATCH_STEPS) + 4L * request.length();
    }

    boolean match() {
        Reading reading = read(0, 0);
        boolean accepted = reading != null;
        for (; accepted && reading != null && reading.format != null; reading = reading.next) {
            accepted = sink.put(reading.format, reading.values);
        }
        return accepted;
    }

    /** Reads the request from a position to its end, with the parts from an index on. */
    private @Nullable Reading read(int firstPart, int position) {
        var in = new Input(request);
        in.moveTo(position);
        for (int index = firstPart; index < parts.size(); index++) {
            if (parts.get(index) instanceof Format format) {
                long key = (long) index << Integer.SIZE | in.position();
                Optional<Reading> reading = known.get(key);
                if (reading == null) {
                    reading = Optional.ofNullable(readFormat(format, index, in.position()));
                    known.put(key, reading);
                }
                return reading.orElse(null);
            }
            FixedPart part = (FixedPart) parts.get(index);
            int costsFrom = part instanceof FixedPart.Literal ? in.position() : 0; // A checksum reads all before it.
            boolean matches = part.match(in);
            spend(1 + in.position() - costsFrom);
            if (!matches) {
                return null;
            }
        }
        return in.remaining() == 0 ? END : null;
    }

    private @Nullable Reading readFormat(Format format, int index, int start) {
        for (int end = request.length(); end >= start; end--) {
            spend(1);
            Reading rest = read(index + 1, end);
            if (rest != null) {
                spend(end - start);
                List<FormatValue> values = scan(format, request.substring(start, end));
                if (values != null) {
                    return new Reading(format, values, rest);
                }
            }
        }
        return null;
    }

    private @Nullable List<FormatValue> scan(Format format, String printed) {
        var values = new ArrayList<FormatValue>();
        int capacity = sink.capacity(format);
        for (int start = 0; ; ) {
            int end = values.size() + 1 >= capacity ? printed.length() : endOfElement(format, printed, start);
            FormatValue value = format.scanRequest(printed.substring(start, end));
            if (value == null) {
                return null;
            }
            values.add(value);
            if (end == printed.length()) {
                return values;
            }
            start = end + separator.length();
        }
    }

    /** Without a separator, elements can only be told apart if all have one size. */
    private int endOfElement(Format format, String printed, int start) {
        int end = separator.isEmpty()
                ? start + Math.max(1, format.print(format.sample()).length())
                : printed.indexOf(separator, start);
        return end < 0 ? printed.length() : Math.min(end, printed.length());
    }

    private void spend(int steps) {
        stepsLeft -= steps;
        if (stepsLeft < 0) {
            throw new FormatException(
                    "reading the request takes more than " + limits.describe(StreamLimits.MATCH_STEPS, "steps"));
        }
    }
}
