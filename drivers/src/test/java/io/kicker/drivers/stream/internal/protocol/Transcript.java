package io.kicker.drivers.stream.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.message.ValueSink;
import io.kicker.ioc.fault.LoadException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a protocol against one reply, and tells what it did in the notation of the recorded answers. There, a byte may
 * be written as {@code ‹0d›}, and {@code ¦} parts the elements of a list.
 */
final class Transcript implements ValueSink {
    static final ZonedDateTime NOW = ZonedDateTime.of(2026, 12, 30, 4, 0, 0, 0, ZoneId.of("Europe/Zurich"));

    private static final Pattern BYTE = Pattern.compile("‹(..)›");

    private final List<String> events = new ArrayList<>();
    private final List<String> values;
    private final Bytes reply;

    private Transcript(String values, String reply) {
        this.values = Stream.of(values.split("¦", -1)).map(Transcript::decode).toList();
        this.reply = new Bytes(decode(reply));
    }

    /**
     * Plays a case.
     *
     * @param values the record's value; as many elements may be scanned as it has
     * @param part empty for the protocol's commands, or a handler's name, or {@code settings}
     */
    static String of(String file, String call, String values, String reply, String part) {
        StreamProtocol protocol;
        try {
            protocol = ProtocolFile.parse("test.proto", new Bytes(decode(file)).toArray(), Protocols.LIMITS)
                    .compile(ProtocolCall.parse(decode(call)), () -> NOW);
        } catch (LoadException | IllegalArgumentException e) {
            assertThat(e.getStackTrace()[0].getClassName()).startsWith("io.kicker.");
            return "refused";
        }
        if (part.equals("settings")) {
            return describe(protocol.settings());
        }
        var transcript = new Transcript(values, reply);
        List<Command> commands = Stream.of(Handler.values())
                .filter(handler -> handler.toString().equals(part))
                .findFirst()
                .map(protocol::on)
                .orElse(protocol.commands());
        transcript.run(commands, protocol.settings());
        return String.join("¦", transcript.events);
    }

    private void run(List<Command> commands, SystemVariables settings) {
        String terminator = encode(Objects.requireNonNullElse(settings.outTerminator(), Bytes.EMPTY));
        try {
            for (Command command : commands) {
                if (command instanceof Command.In in) {
                    if (in.message().match(reply, this, this::get) != null) {
                        events.add("mismatch");
                        return;
                    }
                } else if (command instanceof Command.Out out) {
                    events.add("out " + encode(out.message().print(this::get)) + terminator);
                } else if (command instanceof Command.Exec exec) {
                    events.add("exec " + encode(exec.message().print(this::get)));
                } else if (command instanceof Command.Wait wait) {
                    events.add("wait " + wait.time().toMillis());
                } else if (command instanceof Command.Event event) {
                    events.add("event " + event.code() + " " + event.timeout().toMillis());
                } else if (command instanceof Command.Connect connect) {
                    events.add("connect " + connect.timeout().toMillis());
                } else {
                    events.add("disconnect");
                }
            }
        } catch (FormatException e) {
            events.add("unprintable");
        }
    }

    private List<FormatValue> get(Format format) {
        events.add(describe(format));
        return values.stream()
                .<FormatValue>map(text -> switch (format.type()) {
                    case STRING -> new Bytes(text);
                    case DOUBLE -> new FormatValue.Real(Double.parseDouble(text));
                    case LONG, ULONG, ENUM -> new FormatValue.Whole(Long.parseLong(text));
                })
                .toList();
    }

    @Override
    public boolean put(Format format, List<FormatValue> scanned) {
        scanned.forEach(value -> events.add(describe(format) + " " + encode(value.asBytes())));
        return true;
    }

    @Override
    public int capacity(Format format) {
        return values.size();
    }

    private static String describe(Format format) {
        return format.type() + (format.redirection() == null ? "" : "(" + format.redirection() + ")");
    }

    private static String describe(SystemVariables settings) {
        return "lock=%d write=%d reply=%d read=%d poll=%d max=%d in=%s out=%s"
                .formatted(
                        settings.lockTimeout().toMillis(),
                        settings.writeTimeout().toMillis(),
                        settings.replyTimeout().toMillis(),
                        settings.readTimeout().toMillis(),
                        settings.pollPeriod().toMillis(),
                        settings.maxInput(),
                        settings.inTerminator() == null ? "none" : "[" + encode(settings.inTerminator()) + "]",
                        settings.outTerminator() == null ? "none" : "[" + encode(settings.outTerminator()) + "]");
    }

    /** An answer with its numbers as Java writes them. */
    static String normalized(String answer) {
        return Pattern.compile("(DOUBLE[^ ¦]* )([^¦]+)")
                .matcher(answer)
                .replaceAll(found -> found.group(1) + Double.valueOf(found.group(2)));
    }

    private static String decode(String text) {
        return BYTE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(found.group(1)))));
    }

    private static String encode(Bytes bytes) {
        return bytes.latin1()
                .chars()
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : "‹%02x›".formatted(c))
                .collect(Collectors.joining());
    }
}
