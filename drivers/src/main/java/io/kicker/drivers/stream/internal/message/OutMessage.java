package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import java.util.List;

/**
 * The string of an {@code out} or {@code exec} command, without its terminator.
 *
 * @param separator what stands between the elements of an array
 */
public record OutMessage(List<Part> parts, List<FixedPart> separator, StreamLimits limits) {
    public OutMessage {
        parts = List.copyOf(parts);
        separator = List.copyOf(separator);
    }

    /**
     * What the IOC sends.
     *
     * @throws FormatException if a format cannot show its value, or the message is too long
     */
    public Bytes print(ValueSource source) {
        return Printer.print(parts, separator, Direction.OUT, source, limits);
    }

    /**
     * For a simulated instrument: whether this could have printed the request. Only then is the sink given its values.
     *
     * @throws FormatException if the request can be read in too many ways
     */
    public boolean recognize(Bytes request, ValueSink sink) {
        return new RequestMatcher(this, request, sink).match();
    }
}
