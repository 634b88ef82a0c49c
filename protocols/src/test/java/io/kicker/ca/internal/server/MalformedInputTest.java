package io.kicker.ca.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.pvdata.Events;
import io.netty.buffer.ByteBuf;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MalformedInputTest {
    private static final int FIRST_ID = 0;

    private final PlainPvs source = new PlainPvs();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;

    @BeforeEach
    void captureTheLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void restoreTheLog() {
        System.setErr(standardError);
    }

    static List<Arguments> faults() {
        return List.of(
                fault("has no command", out -> out.writeCharSequence("GET / HTTP/1.1\r\n\r\n", UTF_8)),
                fault("may not send command 13", out -> CaHeader.write(out, CaCommand.BEACON, 0, 0, 0, 0, 0)),
                fault("multiple of 8", out -> CaHeader.write(out, CaCommand.ECHO, 3, 0, 0, 0, 0)),
                fault("MAX_MESSAGE_BYTES", out -> CaHeader.write(out, CaCommand.WRITE, 0x7fff_fff8, 6, 1, FIRST_ID, 0)),
                fault("no channel 99", out -> CaHeader.write(out, CaCommand.READ_NOTIFY, 0, 6, 1, 99, 0)),
                fault("no DBR type 39", out -> CaHeader.write(out, CaCommand.READ_NOTIFY, 0, 39, 1, FIRST_ID, 0)),
                fault("do not fit", out -> CaHeader.write(out, CaCommand.WRITE, 0, 6, 1 << 30, FIRST_ID, 0)),
                fault("4.4 is older", out -> CaHeader.write(out, CaCommand.VERSION, 0, 0, 4, 0, 0)),
                fault("MAX_NAME_BYTES", out -> CaMessages.writeCreateChannel(out, "x".repeat(2000), 1)),
                fault(
                        "user's name",
                        out -> CaMessages.writeNamed(out, CaCommand.CLIENT_NAME, 0, 0, 0, 0, "x".repeat(1600))),
                fault("cannot have", out -> CaHeader.write(out, CaCommand.CREATE_CHAN, 1 << 20, 0, 0, 0, 0)),
                fault(
                        "MAX_CHANNELS",
                        out -> IntStream.range(0, 3).forEach(id -> CaMessages.writeCreateChannel(out, "note", id))),
                fault(
                        "MAX_REQUESTS",
                        out -> IntStream.range(0, 4)
                                .forEach(id ->
                                        CaMessages.writeSubscribe(out, Peer.DOUBLE, 1, FIRST_ID, id, Events.VALUE))));
    }

    private static Arguments fault(String cause, Consumer<ByteBuf> message) {
        return arguments(cause, message);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultClosesItsCircuitWithOneLineInTheLog(String cause, Consumer<ByteBuf> message) {
        try (var peer = new Peer(source, Map.of("EPICS_KICKER_MAX_CHANNELS", "3", "EPICS_KICKER_MAX_REQUESTS", "3"));
                var other = new Peer(source)) {
            assertThat(peer.connect("volts")).isEqualTo(FIRST_ID);
            peer.send(message.andThen(message));
            assertThat(peer.socket.isOpen()).isFalse();
            assertThat(log.toString(UTF_8).lines()).singleElement().asString().contains(cause);
            assertThat(source.volts.closes).isOne();
            assertThat(other.read(other.connect("volts"), Peer.DOUBLE, 1).values())
                    .containsExactly(12.5);
        }
    }

    @Test
    void randomRequestsGetWholeRepliesAndRaiseNoException() {
        var random = new Random(413);
        int[] commands = {1, 2, 3, 4, 6, 8, 9, 15, 15, 19, 19, 23};
        int replies = 0;
        for (int circuit = 0; circuit < 100; circuit++) {
            try (var peer = new Peer(source)) {
                List.of("volts", "mode", "note", "trace").forEach(peer::connect);
                for (int i = 0; i < 50 && peer.socket.isOpen(); i++) {
                    var payload = new byte[8 * (random.nextInt(10) == 0 ? random.nextInt(4) : 70)];
                    random.nextBytes(payload);
                    int command = commands[random.nextInt(commands.length)];
                    peer.send(out -> {
                        CaHeader.write(
                                out,
                                command,
                                payload.length,
                                random.nextInt(39),
                                random.nextInt(4),
                                random.nextInt(4),
                                random.nextInt(3));
                        out.writeBytes(payload);
                    });
                    replies += peer.replies().size();
                }
            }
        }
        assertThat(replies).isGreaterThan(1000);
        assertThat(log.toString(UTF_8).lines()).allMatch(line -> line.contains("do not fit"));
    }
}
