package io.kicker.services.recsync.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecCasterTest {
    private static final String RECORDS = """
            record(mbbi, state) { field(DTYP, RecCaster) field(SCAN, "I/O Intr") field(PINI, RUNNING) }
            record(stringin, said) { field(DTYP, RecCaster) field(SCAN, "I/O Intr") field(PINI, RUNNING) }
            record(ai, x) { alias(y) field(DESC, D) info(k, v) }
            """;

    private final InetAddress loopback = InetAddress.getLoopbackAddress();

    @Test
    void uploadsAnswersPingsAndSearchesAgain() throws Exception {
        int port = freePort();
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated().with("EPICS_KICKER_RECSYNC_PORT", String.valueOf(port)))
                        .loadText(RECORDS)
                        .start();
                Client client = Client.builder(ioc.network()).build();
                var server = new ServerSocket(0, 1, loopback);
                var udp = new DatagramSocket(0, loopback)) {
            ioc.shell().execute("var reccastMaxHoldoff 0.01");
            ioc.shell().execute("addReccasterExcludePattern s* none");
            ioc.shell().execute("epicsEnvSet SECTOR 7");
            ioc.shell().execute("addReccasterEnvVars SECTOR");
            await().until(() -> client.get("said").asString().equals("Searching"));
            udp.send(new DatagramPacket(new byte[3], 3, loopback, port));
            try (Socket caster = announce(server, port)) {
                assertThat(upload(caster))
                        .contains("0006 0000000006000001" + hex("SECTOR7"))
                        .anyMatch(info -> info.endsWith(hex("RSRV_SERVER_PORT" + ioc.caPort())))
                        .filteredOn(message -> !message.startsWith("0006 00000000"))
                        .containsExactly(
                                "0003 0000000100020001" + hex("aix"),
                                "0003 0000000101000001" + hex("y"),
                                "0006 0000000101000001" + hex("kv"),
                                "0006 000000010a000001" + hex("recordDescD"),
                                "0005 00000000");
                caster.getOutputStream().write(HexFormat.of().parseHex("524380020000000401020304"));
                assertThat(next(caster)).isEqualTo("0002 01020304");
                await().until(() -> client.get("state").asInt() == 4);
            }
            await().until(() -> client.get("said").asString().equals("Searching"));
        }
    }

    @Test
    void aReceiverGetsOnlyTheNamesOfRecordsThatItMayNotRead(@TempDir Path folder) throws Exception {
        Path rules = Files.writeString(folder.resolve("site.acf"), """
                HAG(receivers) {127.0.0.1}
                UAG(staff) {ann}
                ASG(DEFAULT) { RULE(1, READ) { HAG(receivers) } }
                ASG(closed) { RULE(0, READ) RULE(1, READ) { UAG(staff) } }
                """);
        int port = freePort();
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated().with("EPICS_KICKER_RECSYNC_PORT", String.valueOf(port)))
                        .accessRules(rules)
                        .loadText(RECORDS + "record(ai, z) { field(ASG, closed) field(DESC, secret) info(k, secret) }")
                        .start();
                Client client = Client.builder(ioc.network()).build();
                var server = new ServerSocket(0, 1, loopback)) {
            ioc.shell().execute("var reccastMaxHoldoff 0.01");
            await().until(() -> client.get("said").asString().equals("Searching"));
            try (Socket caster = announce(server, port)) {
                assertThat(upload(caster))
                        .anyMatch(message -> message.endsWith(hex("aiz")))
                        .anyMatch(message -> message.endsWith(hex("recordDescD")))
                        .noneMatch(message -> message.contains(hex("secret")));
            }
        }
    }

    @Test
    void aSimulationIsNotAnnounced() throws Exception {
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .simulate()
                        .loadText(RECORDS)
                        .start();
                Client client = Client.builder(ioc.network()).build()) {
            await().until(() -> client.get("said").asString().equals("A simulation is not announced"));
        }
    }

    private int freePort() throws IOException {
        try (var free = new DatagramSocket(0, loopback)) {
            return free.getLocalPort();
        }
    }

    private Socket announce(ServerSocket server, int port) throws IOException {
        byte[] announcement =
                HexFormat.of().parseHex("52430000ffffffff%04x00000000002a".formatted(server.getLocalPort()));
        try (var udp = new DatagramSocket(0, loopback)) {
            udp.send(new DatagramPacket(announcement, announcement.length, loopback, port));
        }
        server.setSoTimeout(30_000);
        return server.accept();
    }

    private static List<String> upload(Socket caster) throws IOException {
        caster.setSoTimeout(30_000);
        assertThat(next(caster)).isEqualTo("0001 000000000000002a");
        caster.getOutputStream().write(HexFormat.of().parseHex("524380010000000100"));
        var upload = new ArrayList<String>();
        while (!upload.contains("0005 00000000")) {
            upload.add(next(caster));
        }
        return upload;
    }

    private static String next(Socket socket) throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        assertThat(in.readUnsignedShort()).isEqualTo(0x5243);
        return "%04x %s".formatted(in.readUnsignedShort(), HexFormat.of().formatHex(in.readNBytes(in.readInt())));
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
    }
}
