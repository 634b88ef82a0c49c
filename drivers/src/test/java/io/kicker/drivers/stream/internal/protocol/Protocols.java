package io.kicker.drivers.stream.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.OutMessage;
import io.kicker.limit.Settings;
import java.util.List;

/** Compiles the tests' protocols, which are called {@code p}. */
public final class Protocols {
    static final StreamLimits LIMITS = new StreamLimits(Settings.ofProcess());

    private Protocols() {}

    public static StreamProtocol compile(String file, String... arguments) {
        return ProtocolFile.parse("test.proto", file.getBytes(UTF_8), LIMITS)
                .compile(new ProtocolCall("p", List.of(arguments)), () -> Transcript.NOW);
    }

    /** The elements of its arrays are parted by commas. */
    public static InMessage in(String string) {
        return ((Command.In) command("in", string)).message();
    }

    public static OutMessage out(String string) {
        return ((Command.Out) command("out", string)).message();
    }

    private static Command command(String name, String string) {
        return compile("Separator = ',';\np { " + name + " '" + string + "'; }")
                .commands()
                .get(0);
    }
}
