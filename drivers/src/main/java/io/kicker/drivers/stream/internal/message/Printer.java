package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import java.util.List;

/** Puts a message together. */
final class Printer {
    private Printer() {}

    static Bytes print(
            List<Part> parts, List<FixedPart> separator, Direction direction, ValueSource source, StreamLimits limits) {
        var out = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            try {
                if (part instanceof FixedPart fixed) {
                    fixed.print(out);
                } else if (part instanceof Format format) {
                    List<? extends FormatValue> values = format.skips() ? source.skipped(format) : source.get(format);
                    for (int k = 0; k < values.size(); k++) {
                        if (k > 0) {
                            FixedPart.printAll(separator, out);
                        }
                        boolean touches = k > 0 ? separator.isEmpty() : i > 0 && parts.get(i - 1) instanceof Format;
                        if (direction == Direction.IN && touches && format.skipsSpace()) {
                            out.append(' '); // Or "%f%f" would read both numbers as one.
                        }
                        boolean followed = i + 1 < parts.size() || k + 1 < values.size();
                        FormatValue value = values.get(k);
                        out.append(
                                direction == Direction.OUT ? format.print(value) : format.printReply(value, followed));
                        limits.checkLength(out);
                    }
                }
            } catch (FormatException e) {
                throw new FormatException(part.location() + ": " + e.getMessage());
            }
        }
        return new Bytes(out.toString());
    }
}
