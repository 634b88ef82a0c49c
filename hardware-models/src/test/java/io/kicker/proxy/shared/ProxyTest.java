package io.kicker.proxy.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.Repeater;
import io.kicker.channel.Protocol;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.time.SystemClock;
import io.kicker.models.live.RawCaClient;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.network.shared.Transport;
import io.kicker.proxy.shared.Proxy.Ports;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Network iocNetwork = Network.isolated();
    private final Proxy.Target target =
            new Proxy.Target(InetAddress.getLoopbackAddress(), Ports.searchedOn(iocNetwork));
    private final SystemClock clock = new SystemClock();
    private final PacedLink link = new PacedLink(new Catalog().resolve("wan,latency_ms=5"), clock);
    private final List<Protocol> connections = new CopyOnWriteArrayList<>();
    private final Wire wire = (protocol, peer) -> {
        connections.add(protocol);
        return link.open(protocol, peer);
    };
    private final PvRecord current = PvRecord.builder(
                    "current", NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue())
            .build();

    @TempDir
    Path folder;

    @AfterEach
    void stopTheClock() {
        clock.close();
    }

    private Proxy proxy() throws IOException {
        return Proxy.start(wire, target, iocNetwork, Ports.ANY_FREE);
    }

    /** For clients that connect without a search, which need the ports that the IOC really got. */
    private Proxy proxyOf(Ioc ioc) throws IOException {
        var ports = new Ports(ioc.caPort(), target.ports().pvaSearch(), ioc.pvaPort());
        return Proxy.start(wire, new Proxy.Target(target.host(), ports), iocNetwork, Ports.ANY_FREE);
    }

    private Ioc ioc() throws IOException {
        return Ioc.builder().network(iocNetwork).add(current).start();
    }

    @Test
    void aSearchOverTcpNamesTheProxyAndALastPutArrives() throws IOException {
        try (Ioc ioc = ioc();
                Proxy proxy = proxyOf(ioc)) {
            try (var client = new RawCaClient(proxy.ports().ca())) {
                client.send(out -> CaMessages.writeSearch(out, "current", 7));
                CaHeader hit = client.await(CaCommand.SEARCH);
                assertThat(hit.dataType()).isEqualTo(proxy.ports().ca()).isNotEqualTo(ioc.caPort());
                assertThat(hit.parameter1()).isEqualTo(CaCommand.SENDERS_ADDRESS);
                client.put("current", 2.5);
            }
            await().atMost(PATIENCE).until(() -> current.value().getDouble("value") == 2.5);
        }
    }

    @Test
    void itRefusesToRelayToItself() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Proxy.start(wire, target, iocNetwork, target.ports()))
                .withMessageContaining("other ports");
    }

    @Test
    @Tag("peers")
    void basesClientsReachBasesIocOnlyThroughTheLink() throws IOException, InterruptedException {
        Path database = Files.writeString(folder.resolve("test.db"), """
                record(ao, magnet) {}
                record(waveform, trace) { field(FTVL, DOUBLE) field(NELM, 100000) }
                """);
        Process ioc = start(iocNetwork.environment(), "ioc", "softIocPVA", "-d", database.toString());
        try (Proxy proxy = proxy();
                var transport = new Transport("repeater", 1)) {
            // Without one, Base's clients start a repeater that outlives them.
            Repeater.tryStart(transport, iocNetwork).sync();
            Map<String, String> searching = new HashMap<>(iocNetwork.environment());
            searching.putAll(proxy.clientEnvironment());
            assertThat(run(searching, "caput", "-w", "30", "magnet", "4.25")).contains("4.25");
            assertThat(connections).containsExactly(Protocol.CA);
            assertThat(run(searching, "pvget", "-w", "30", "magnet")).contains("4.25");
            assertThat(connections).containsExactly(Protocol.CA, Protocol.PVA);
            assertThat(run(searching, "cainfo", "-w", "30", "magnet"))
                    .doesNotContain(":" + target.ports().ca())
                    .contains("connected");
            assertThat(run(searching, "caget", "-w", "30", "-#", "100000", "trace")
                            .split(" "))
                    .hasSizeGreaterThan(100_000);
        } finally {
            ioc.destroyForcibly();
        }
    }

    @Test
    @Tag("peers")
    void pvxsFindsTheProxyBySearchingAndAsItsNameServer() throws IOException, InterruptedException {
        current.update(value -> value.with("value", 4.25));
        try (Ioc ioc = ioc();
                Proxy proxy = proxyOf(ioc)) {
            Map<String, String> searching = new HashMap<>(ioc.network().environment());
            searching.putAll(proxy.clientEnvironment());
            Map<String, String> byName = new HashMap<>(searching);
            byName.put("EPICS_PVA_ADDR_LIST", "");
            byName.put("EPICS_PVA_NAME_SERVERS", "127.0.0.1:" + proxy.ports().pvaServer());
            String script = "from p4p.client.thread import Context; print(Context('pva').get('current', timeout=30))";
            for (Map<String, String> environment : List.of(searching, byName)) {
                assertThat(run(environment, System.getenv("KICKER_TEST_PYTHON"), "-c", script))
                        .contains("4.25");
            }
            assertThat(connections).containsExactly(Protocol.PVA, Protocol.PVA);
        }
    }

    private Process start(Map<String, String> environment, String log, String... command) throws IOException {
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    private String run(Map<String, String> environment, String... command) throws IOException, InterruptedException {
        Process process = start(environment, "client", command);
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
            return Files.readString(folder.resolve("client"));
        } finally {
            process.destroyForcibly();
        }
    }
}
