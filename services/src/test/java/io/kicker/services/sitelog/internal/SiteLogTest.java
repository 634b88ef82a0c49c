package io.kicker.services.sitelog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteLogTest {
    private static final String RECORDS = """
            record(ao, a) { field(DRVH, 10) field(DRVL, -10) } record(bo, b) { field(ONAM, On) } record(stringout, s)
            record(waveform, w) { field(FTVL, DOUBLE) field(NELM, 99) }
            record(waveform, text) { field(FTVL, CHAR) field(NELM, 300) } record(lso, long)""";

    private final ManualClock clock = new ManualClock(
            LocalDateTime.of(2030, 1, 2, 3, 4, 5).atZone(ZoneId.systemDefault()).toInstant());
    private final StringWriter console = new StringWriter();
    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    @TempDir
    Path folder;

    SiteLogTest() throws IOException {
        server.setSoTimeout(30_000);
    }

    @AfterEach
    void closeServer() throws IOException {
        server.close();
    }

    private IocBuilder ioc(String script) throws IOException {
        var out = new PrintWriter(console);
        return Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .console(out, out)
                .environment(Map.of(
                        "EPICS_IOC_LOG_INET",
                        "127.0.0.1",
                        "EPICS_IOC_LOG_PORT",
                        "" + server.getLocalPort(),
                        "AT",
                        "127.0.0.1:" + server.getLocalPort(),
                        "EPICS_KICKER_MAX_LOG_SERVER_BYTES",
                        "64K"))
                .loadText(RECORDS)
                .accessRules(Files.writeString(folder.resolve("a.acf"), "ASG(DEFAULT) { RULE(1, WRITE, TRAPWRITE) }"))
                .script(Files.writeString(folder.resolve("st.cmd"), script));
    }

    /** All that the server gets while two users put, and until the IOC has closed. */
    private List<String> logged(String script, BiConsumer<Client, Client> puts) throws IOException {
        try (Ioc ioc = ioc(script).start();
                Client ann = Client.builder(ioc.network()).user("ann").build();
                Client other = Client.builder(ioc.network()).user("b ob\n").build()) {
            puts.accept(ann, other);
        }
        try (Socket client = server.accept()) {
            return new String(client.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .toList();
        }
    }

    private static void put(Client client, String name, Object... values) {
        for (Object value : values) {
            client.put(name, value);
        }
    }

    @Test
    void changesAreLoggedInTheModulesTextFormatWithBurstsMerged() throws Exception {
        List<String> lines = logged("caPutLogInit $(AT)", (ann, other) -> {
            put(ann, "ca://a", 0.1, 99, -1e-5, 2.5);
            clock.advance(Duration.ofSeconds(5));
            put(ann, "pva://a.VAL", 2.5);
            put(other, "pva://a.VAL", 3);
            put(ann, "ca://b", "On");
            put(ann, "pva://b.SCAN", "Event");
            put(ann, "ca://s", "x\"\ny");
        });
        assertThat(lines)
                .containsExactly(
                        "02-Jan-30 03:04:05 127.0.0.1 ann a new=2.5 old=0 min=-1e-05 max=10",
                        "02-Jan-30 03:04:10 127.0.0.1 b\\x20ob\\n a.VAL new=3 old=2.5",
                        "02-Jan-30 03:04:10 127.0.0.1 ann b new=1 old=0",
                        "02-Jan-30 03:04:10 127.0.0.1 ann b.SCAN new=\"Event\" old=\"Passive\"",
                        "02-Jan-30 03:04:10 127.0.0.1 ann s new=\"x\\\"\\ny\" old=\"\"");
    }

    @Test
    void putsAreLoggedInTheModulesJson() throws Exception {
        String start =
                "{\"date\":\"2030-01-02\",\"time\":\"03:04:05.000\",\"host\":\"127.0.0.1\",\"user\":\"ann\",\"ioc\":\"q1\",";
        List<String> lines = logged("caPutJsonLogInit $(AT) 1\ncaPutJsonLogAddMetadata ioc q1", (ann, other) -> {
            put(ann, "pva://a", 0.1, 2);
            put(ann, "ca://w", (Object) new double[] {1e20, Double.NaN});
            put(ann, "pva://text", (Object) "h\"i".getBytes(UTF_8));
            put(ann, "ca://long", "x");
            put(ann, "ca://b", 0);
        });
        assertThat(lines)
                .map(line -> line.replace(start, "").replace("\"", "'"))
                .containsExactly(
                        "'pv':'a','new':2.0,'old':0.0,'min':0.10000000000000001,'max':2.0,'burst':1}",
                        "'pv':'w','new':[1e+20,'Nan'],'new-size':2,'old':[],'old-size':0}",
                        "'pv':'text','new':['h\\'i'],'new-size':3,'old':[''],'old-size':0}",
                        "'pv':'long','new':'x','old':''}",
                        "'pv':'b','new':0,'old':0}");
    }

    @Test
    void everyPutIsLoggedInMode2AndToThePvToo() throws Exception {
        String script =
                "epicsEnvSet EPICS_AS_PUT_LOG_PV s\niocLogPrefix 'q1 '\ncaPutLogInit $(AT) 2\ncaPutLogSetTimeFmt %Y";
        assertThat(logged(script, (ann, other) -> {
                    put(ann, "a", 1, 1);
                    clock.advance(Duration.ZERO);
                    assertThat(ann.get("s").asString()).isEqualTo("2030 127.0.0.1 ann a new=1 old=1");
                }))
                .containsExactly("q1 2030 127.0.0.1 ann a new=1 old=0", "q1 2030 127.0.0.1 ann a new=1 old=1");
    }

    @Test
    void aServerThatStallsCostsOnlyItsQueue() throws Exception {
        try (Ioc ioc = ioc("caPutJsonLogInit $(AT) 2\niocInit")
                        .console(new PrintWriter(console), new PrintWriter(Writer.nullWriter()))
                        .start();
                Channel channel = ioc.channels()
                        .open("w", Caller.anonymous(InetAddress.getLoopbackAddress()), Channel.Listener.NONE)) {
            Sample value = new Sample()
                    .setValue(IntStream.range(0, 50).mapToDouble(i -> i + 0.1).toArray());
            for (int i = 0; i < 5000; i++) {
                Objects.requireNonNull(channel)
                        .put(value, Request.DEFAULT)
                        .toCompletableFuture()
                        .join();
            }
            ioc.shell().execute("caPutJsonLogShow");
            assertThat(console.toString()).contains("5000 puts").containsPattern(" \\d\\d? waiting, [1-9]\\d* dropped");
        }
    }

    @Test
    void nothingIsSentFromASimulationOrOffALocalNetwork() throws Exception {
        try (Ioc ioc =
                ioc("iocLogInit\ncaPutLogInit $(AT) 2\niocInit").simulate().start()) {
            ioc.shell().execute("errlog hello");
        }
        server.setSoTimeout(1);
        assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        // It is loopback too, but not spelled as such, so even a broken guard would reach only this test's server.
        ioc("caPutLogInit 2130706433:" + server.getLocalPort() + "\ncaPutLogInit a:b")
                .start()
                .close();
        assertThat(console.toString()).contains("since the network is local", "is not HOST or HOST:PORT");
    }

    @Test
    @Tag("peers")
    void basesServerGetsTheLinesFromBeforeItsStartAndBetweenItsRuns() throws Exception {
        var command = new ProcessBuilder("iocLogServer")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile());
        command.environment().put("EPICS_IOC_LOG_PORT", "" + server.getLocalPort());
        server.close();
        try (Ioc ioc = ioc("iocLogPrefix 'q1: '\niocLogInit\niocInit").start()) {
            for (String run : List.of("first", "second")) {
                ioc.shell().execute("errlog " + run);
                Path log = Files.createFile(folder.resolve(run + ".log"));
                command.environment().put("EPICS_IOC_LOG_FILE_NAME", log.toString());
                Process logServer = command.start();
                try {
                    await().atMost(Duration.ofSeconds(30))
                            .until(() -> Files.readString(log).contains(" q1: " + run + "\n"));
                } finally {
                    logServer.destroyForcibly().waitFor();
                }
            }
        }
        assertThat(folder.resolve("first.log")).content().contains("q1: iocRun: All initialization complete");
    }
}
