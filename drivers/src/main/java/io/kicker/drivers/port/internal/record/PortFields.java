package io.kicker.drivers.port.internal.record;

import io.kicker.drivers.port.internal.Escapes;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.TraceSettings;
import io.kicker.text.ByteStrings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The fields of an asyn record that show its port's settings, and change them when they are put. */
record PortFields(OwnFields fields, Port port, Path directory) {
    /** A menu for an option. Its first choice is "Unknown", and the others have these labels and stand for these values. */
    record OptionMenu(String field, String key, String labels, String values) {
        OptionMenu(String field, String key, String labels) {
            this(field, key, labels, labels);
        }

        List<String> choices() {
            return List.of(("Unknown " + values).split(" ", -1));
        }
    }

    /** A trace mask, which is shown as a number and as a menu for each bit. */
    record Mask(
            String field,
            List<String> bits,
            ToIntFunction<TraceSettings> get,
            BiFunction<TraceSettings, Integer, TraceSettings> with) {}

    static final List<OptionMenu> OPTIONS = List.of(
            new OptionMenu(
                    "BAUD",
                    "baud",
                    "300 600 1200 2400 4800 9600 19200 38400 57600 115200 230400 460800 576000 921600 1152000"),
            new OptionMenu("PRTY", "parity", "None Even Odd", "none even odd"),
            new OptionMenu("DBIT", "bits", "5 6 7 8"),
            new OptionMenu("SBIT", "stop", "1 2"),
            new OptionMenu("MCTL", "clocal", "CLOCAL YES", "Y N"),
            new OptionMenu("FCTL", "crtscts", "None Hardware", "N Y"),
            new OptionMenu("IXON", "ixon", "No Yes", "N Y"),
            new OptionMenu("IXOFF", "ixoff", "No Yes", "N Y"),
            new OptionMenu("IXANY", "ixany", "No Yes", "N Y"),
            new OptionMenu("DRTO", "disconnectOnReadTimeout", "No Yes", "N Y"));

    static final List<Mask> MASKS = List.of(
            new Mask(
                    "TMSK",
                    List.of("TB0", "TB1", "TB2", "TB3", "TB4", "TB5"),
                    TraceSettings::mask,
                    TraceSettings::withMask),
            new Mask("TIOM", List.of("TIB0", "TIB1", "TIB2"), TraceSettings::ioMask, TraceSettings::withIoMask),
            new Mask(
                    "TINM",
                    List.of("TINB0", "TINB1", "TINB2", "TINB3"),
                    TraceSettings::infoMask,
                    TraceSettings::withInfoMask));

    private static final List<String> CONSOLE = List.of("", "<stdout>", "<stderr>", "<errlog>");

    /** Whether a field changes the connection or its bytes, and not only their trace. */
    static boolean isOfTheLine(String field) {
        return List.of("CNCT", "AUCT", "ENBL", "IEOS", "OEOS", "HOSTINFO", "LBAUD")
                        .contains(field)
                || OPTIONS.stream().anyMatch(menu -> menu.field().equals(field));
    }

    void show() {
        fields.set("AUCT", port.isAutoConnect());
        fields.set("CNCT", port.isConnected());
        fields.set("ENBL", port.isEnabled());
        fields.set("IEOS", ByteStrings.escape(port.inputEos().bytes()));
        fields.set("OEOS", ByteStrings.escape(port.outputEos().bytes()));
        Map<String, String> options = port.options();
        fields.set("HOSTINFO", options.getOrDefault("hostInfo", ""));
        fields.set("LBAUD", Integer.parseInt(options.getOrDefault("baud", "0")));
        for (OptionMenu menu : OPTIONS) {
            fields.set(menu.field(), Math.max(0, menu.choices().indexOf(options.getOrDefault(menu.key(), ""))));
        }
        TraceSettings trace = port.trace().settings();
        fields.set("TSIZ", trace.truncateSize());
        for (Mask mask : MASKS) {
            int value = mask.get().applyAsInt(trace);
            fields.set(mask.field(), value);
            for (int bit = 0; bit < mask.bits().size(); bit++) {
                fields.set(mask.bits().get(bit), value >> bit & 1);
            }
        }
    }

    /**
     * Hands a field that was put to the port, and says whether it is one of these.
     *
     * @throws IllegalArgumentException if its value is wrong
     * @throws UnsupportedOperationException if the port has no such setting
     */
    boolean apply(String field) {
        switch (field) {
            case "AUCT" -> port.setAutoConnect(fields.number(field) != 0);
            case "ENBL" -> port.setEnabled(fields.number(field) != 0);
            case "IEOS" -> port.setInputEos(Escapes.parse(fields.text(field)));
            case "OEOS" -> port.setOutputEos(Escapes.parse(fields.text(field)));
            case "HOSTINFO" -> port.setOption("hostInfo", fields.text(field));
            case "LBAUD" -> port.setOption("baud", fields.text(field));
            case "TSIZ" -> {
                int size = fields.number(field);
                port.trace().change(trace -> trace.withTruncateSize(size));
            }
            case "TFIL" -> {
                Path file = traceFile(fields.text(field));
                port.trace().change(trace -> trace.withFile(file));
            }
            default -> {
                return applyOption(field) || applyMask(field);
            }
        }
        return true;
    }

    private boolean applyOption(String field) {
        for (OptionMenu menu : OPTIONS) {
            if (menu.field().equals(field)) {
                int choice = fields.number(field);
                port.setOption(
                        menu.key(), menu.choices().get(choice < menu.choices().size() ? choice : 0));
                return true;
            }
        }
        return false;
    }

    private boolean applyMask(String field) {
        for (Mask mask : MASKS) {
            int bit = mask.bits().indexOf(field);
            if (bit >= 0 || mask.field().equals(field)) {
                int changed = bit < 0 ? -1 : 1 << bit;
                int value = bit < 0 ? fields.number(field) : Math.min(1, fields.number(field)) << bit;
                port.trace()
                        .change(trace -> mask.with().apply(trace, (mask.get().applyAsInt(trace) & ~changed) | value));
                return true;
            }
        }
        return false;
    }

    /** A client chooses both the name and the traced text, so it must not be able to name a script. */
    private @Nullable Path traceFile(String name) {
        if (CONSOLE.contains(name)) {
            return null;
        } else if (!name.matches("\\w[\\w.-]*\\.log")) {
            throw new IllegalArgumentException("a trace file is NAME.log, in the IOC's directory");
        }
        return directory.resolve(name);
    }
}
