package io.kicker.pva.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PvaServerCircuitTest {
    private final Pvs pvs = new Pvs();
    private final FakePv pv = pvs.add("x", FakePv.of(1.5));

    @Test
    void theCallerIsTheUserOfTheHandshake() {
        try (var client = new Conversation(pvs, Map.of()).validate()) {
            assertThat(client.open("x")).isEqualTo(PvaStatus.OK);
            assertThat(client.open("y").message()).isEqualTo("no channel is named y");
            assertThat(pvs.callers).containsExactly(new Caller("ada", Addresses.LOOPBACK, Protocol.PVA));
        }
    }

    @Test
    void unknownCommandsAreSkippedAndEchoesReturnedEvenIfSentByteByByte() {
        try (var client = new Conversation(pvs, Map.of()).validate()) {
            for (byte next : HexFormat.of().parseHex("ca0200630100000000" + "ca028002000000020261")) {
                client.socket.writeInbound(Unpooled.wrappedBuffer(new byte[] {next}));
            }
            assertThat(client.expect(PvaCommand.ECHO).readShort()).isEqualTo(0x6102);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "474554202f20485454502f312e31, not a pvAccess header",
        "ca02000affffff7f, over the limit",
        "ca02000a0100000000, ends 3 bytes early",
        "ca02400200000000, claims to come from a server",
        "ca02200b00000000, segments are out of order",
        "ca02000100000000, validated already",
        "ca02000a0c000000010000000100000008fe0100, never defined"
    })
    void aMalformedMessageClosesItsConnectionWithOneLine(String hex, String cause) {
        PrintStream standardError = System.err;
        var log = new ByteArrayOutputStream();
        try (var bad = new Conversation(pvs, Map.of()).validate();
                var good = new Conversation(pvs, Map.of()).validate()) {
            System.setErr(new PrintStream(log, true, UTF_8));
            bad.socket.writeInbound(Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex.repeat(2))));

            assertThat(bad.socket.isOpen()).isFalse();
            assertThat(good.open("x")).isEqualTo(PvaStatus.OK);
        } finally {
            System.setErr(standardError);
        }
        assertThat(log.toString(UTF_8).lines().filter(line -> line.contains("embedded")))
                .singleElement()
                .asString()
                .contains(cause);
    }

    @Test
    void noChannelOpensBeforeTheHandshake() {
        try (var client = new Conversation(pvs, Map.of())) {
            client.send(
                    PvaCommand.CREATE_CHANNEL,
                    out -> out.writeShort(1).writeInt(1).writeString("x"));

            assertThat(client.socket.isOpen()).isFalse();
            assertThat(pvs.callers).isEmpty();
        }
    }

    @Test
    void aClientThatEchoesStaysAndASilentOneGoes() {
        try (var client = new Conversation(pvs, Map.of()).validate()) {
            for (int i = 0; i < 5; i++) {
                client.send(PvaCommand.ECHO, out -> {});
                pass(client, 30);
            }
            assertThat(client.socket.isOpen()).isTrue();
            pass(client, 20);
            assertThat(client.socket.isOpen()).isFalse();
        }
    }

    @Test
    void echoesDoNotStandInForTheHandshake() {
        try (var client = new Conversation(pvs, Map.of())) {
            pass(client, 30);
            client.send(PvaCommand.ECHO, out -> {});
            pass(client, 10);
            assertThat(client.socket.isOpen()).isFalse();
        }
    }

    private static void pass(Conversation client, int seconds) {
        client.socket.freezeTime();
        for (int i = 0; i < seconds; i++) {
            client.socket.advanceTimeBy(1, TimeUnit.SECONDS);
            client.socket.runPendingTasks();
        }
    }

    @Test
    void limitsAreRefusedByName() {
        var limits = Map.of(
                "EPICS_KICKER_MAX_CHANNELS", "1", "EPICS_KICKER_MAX_NAME_BYTES", "3", "EPICS_KICKER_MAX_REQUESTS", "1");
        try (var client = new Conversation(pvs, limits).validate()) {
            assertThat(client.open("µµ").message()).contains("EPICS_KICKER_MAX_NAME_BYTES");
            client.open("x");
            client.init(PvaCommand.GET, "");
            client.send(
                    PvaCommand.GET,
                    out -> out.writeInt(client.channelId())
                            .writeInt(1)
                            .writeByte(8)
                            .writeType(null));
            MessageReader refusal = client.expect(PvaCommand.GET);
            refusal.skip(5);
            assertThat(refusal.readStatus().message()).contains("EPICS_KICKER_MAX_REQUESTS");
            assertThat(client.open("x").message()).contains("EPICS_KICKER_MAX_CHANNELS");
        }
    }

    @Test
    void aRemovedChannelIsDestroyedAfterItsLastUpdate() {
        try (var client = new Conversation(pvs, Map.of()).validate()) {
            client.open("x");
            client.init(PvaCommand.MONITOR, "");
            client.request(PvaCommand.MONITOR, PvaCommand.Sub.START);
            client.expect(PvaCommand.MONITOR);

            pv.post(2);
            pv.listeners.forEach(Channel.Listener::removed);

            client.expect(PvaCommand.MONITOR);
            assertThat(client.expect(PvaCommand.DESTROY_CHANNEL).readInt()).isEqualTo(client.channelId());
            assertThat(pv.subscribers).isEmpty();
            assertThat(client.init(PvaCommand.GET, "")).isEqualTo(PvaFailures.NO_SUCH_CHANNEL);
        }
    }

    @Test
    void closingTheConnectionEndsItsSubscriptions() {
        try (var client = new Conversation(pvs, Map.of()).validate()) {
            client.open("x");
            client.init(PvaCommand.MONITOR, "");
            client.request(PvaCommand.MONITOR, PvaCommand.Sub.START);
            assertThat(pv.subscribers).hasSize(1);
        }
        assertThat(pv.subscribers).isEmpty();
    }
}
