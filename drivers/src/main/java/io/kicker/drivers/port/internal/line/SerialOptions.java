package io.kicker.drivers.port.internal.line;

import io.kicker.drivers.port.internal.OptionValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The settings of a serial line, which start as asyn's do. Any thread may use them. */
final class SerialOptions {
    private static final List<String> PARITIES = List.of("none", "odd", "even");

    private final Map<String, String> values = new ConcurrentHashMap<>(Map.of(
            "baud", "9600", "bits", "8", "parity", "none", "stop", "1", "clocal", "Y", "crtscts", "N", "ixon", "N",
            "ixoff", "N", "ixany", "N"));

    Map<String, String> all() {
        return Map.copyOf(values);
    }

    /** As {@link io.kicker.drivers.port.internal.FarEnd#setOption}. */
    void set(String key, String value) {
        String checked = switch (key) {
            case "baud" -> Integer.toString((int) OptionValues.number(key, value, 50, 20_000_000));
            case "bits" -> OptionValues.oneOf(key, value, "5", "6", "7", "8");
            case "parity" -> OptionValues.oneOf(key, value, "none", "even", "odd");
            case "stop" -> OptionValues.oneOf(key, value, "1", "2");
            default -> OptionValues.oneOf(key, value, "Y", "N");
        };
        if ((key.equals("clocal") || key.equals("ixany")) && !checked.equals(values.get(key))) {
            throw new UnsupportedOperationException(key + " stays " + values.get(key) + " in Kicker");
        }
        values.put(key, checked);
    }

    boolean isOn(String key) {
        return "Y".equals(values.get(key));
    }

    int number(String key) {
        return Integer.parseInt(Objects.requireNonNull(values.get(key)));
    }

    /** 0 for none, 1 for odd and 2 for even. */
    int parity() {
        return PARITIES.indexOf(values.get("parity"));
    }
}
