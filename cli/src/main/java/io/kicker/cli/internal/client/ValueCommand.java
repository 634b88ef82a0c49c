package io.kicker.cli.internal.client;

import io.kicker.client.Options;
import io.kicker.client.Value;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What get, put and monitor share: the request, and how a value is shown. */
abstract class ValueCommand extends ClientCommand {
    private static final String INDENT = "    ";

    @Option(
            names = {"-t", "--terse"},
            description = "Print the value alone.")
    boolean terse;

    @Option(
            names = {"-v", "--verbose"},
            description = "Print the whole structure, with units and limits.")
    boolean verbose;

    @Option(
            names = {"-n", "--numeric"},
            description = "Print an enum's index in place of its label.")
    boolean numeric;

    @Option(
            names = {"-S", "--string"},
            description = "Print an array of bytes as text.")
    boolean bytesAsText;

    @Option(
            names = {"-r", "--request"},
            paramLabel = "REQUEST",
            description =
                    "A pvRequest, such as 'field(value,alarm)', 'record[process=false]' or 'record[pipeline=true]'.")
    @Nullable
    String request;

    final Options requested() {
        try {
            return request == null ? Options.DEFAULT : Options.DEFAULT.withRequest(request);
        } catch (IllegalArgumentException e) {
            throw wrongUsage("-r: " + e.getMessage());
        }
    }

    /** The request of a read, which also asks for what is to be shown. */
    final Options readOptions() {
        return verbose ? requested().withMetadata() : requested();
    }

    /** @param width that of the longest name, so that values line up */
    String text(Value value, int width, boolean timed) {
        if (verbose || value.content() instanceof Structure) {
            String indent = terse ? "" : INDENT;
            String body = verbose
                    ? TerminalText.tree(value.structure(), indent)
                    : TerminalText.structure(value.structure(), indent);
            return terse ? body : TerminalText.escape(value.name()) + "\n" + body;
        }
        if (terse) {
            return content(value);
        }
        var line = new StringJoiner(" ");
        line.add(TerminalText.escape(value.name())
                + " ".repeat(Math.max(0, width - value.name().length())));
        if (timed) {
            line.add(LocalTimes.FORMAT.format(value.time()));
        }
        line.add(content(value));
        Alarm alarm = value.alarm();
        if (alarm.severity() != Severity.NO_ALARM) {
            line.add((alarm.severity() + " " + TerminalText.escape(alarm.message())).strip());
        }
        return line.toString();
    }

    private String content(Value value) {
        return TerminalText.escape(
                isText(value) || (value.isEnum() && !numeric)
                        ? value.asString()
                        : value.content().toString());
    }

    private boolean isText(Value value) {
        return bytesAsText
                && value.content() instanceof Array array
                && (array.elementType() == ScalarType.BYTE || array.elementType() == ScalarType.UBYTE);
    }

    Map<String, Object> report(Value value) {
        var report = new LinkedHashMap<String, Object>();
        report.put("name", value.name());
        report.put("value", isText(value) ? value.asString() : value.content());
        if (value.isEnum()) {
            report.put("label", value.asString());
        }
        report.put("severity", value.severity().name());
        report.put("condition", value.alarm().condition().name());
        report.put("message", value.alarm().message());
        report.put("time", value.time().toString());
        if (verbose) {
            report.put("structure", value.structure());
        }
        return report;
    }

    /** A class of its own, since loading the time zone takes a while, and most gets show no time. */
    private static final class LocalTimes {
        static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
                .withZone(ZoneId.systemDefault());
    }
}
