package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.Input;
import io.kicker.drivers.stream.internal.format.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What an instrument was sent for one value, and the format that sent it. */
record Setting(Format format, List<? extends FormatValue> values) {
    private static final Map<String, String> SWITCHES = Map.of("OFF", "0", "ON", "1", "FALSE", "0", "TRUE", "1");

    /** The same, as a reply's format would take it. Empty if that has no way to show it. */
    List<FormatValue> as(Format reply) {
        try {
            List<FormatValue> converted = values.stream()
                    .flatMap(value -> convert(value, reply).stream())
                    .toList();
            return converted.size() == values.size() ? converted : List.of();
        } catch (FormatException notPrintable) {
            return List.of();
        }
    }

    private Optional<FormatValue> convert(FormatValue value, Format reply) {
        if (isNumber(format) && isNumber(reply)) {
            boolean rounds = format.type() == ValueType.DOUBLE && reply.type() != ValueType.DOUBLE;
            return Optional.of(rounds ? new FormatValue.Whole(Math.round(value.asDouble())) : value);
        }
        // An instrument gives back the word that it was sent, whatever number each protocol has for it.
        String text = format.print(value).strip();
        String upper = text.toUpperCase(Locale.ROOT);
        return Stream.of(text, upper, SWITCHES.getOrDefault(upper, text))
                .flatMap(spelling -> scanWhole(spelling, reply).stream())
                .findFirst()
                .or(() -> format.type() == ValueType.STRING || reply.type() == ValueType.STRING
                        ? Optional.empty()
                        : Optional.of(value));
    }

    private static Optional<FormatValue> scanWhole(String text, Format reply) {
        var input = new Input(text);
        return Optional.ofNullable(reply.scan(input)).filter(scanned -> input.remaining() == 0);
    }

    private static boolean isNumber(Format format) {
        return format.type() != ValueType.ENUM && format.type() != ValueType.STRING;
    }
}
