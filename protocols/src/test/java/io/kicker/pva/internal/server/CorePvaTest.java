package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.network.Network;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.kicker.server.Server;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.epics.pva.PVASettings;
import org.epics.pva.client.PVAChannel;
import org.epics.pva.client.PVAClient;
import org.epics.pva.data.PVADouble;
import org.epics.pva.data.PVADoubleArray;
import org.epics.pva.data.PVAInt;
import org.epics.pva.data.PVAString;
import org.epics.pva.data.PVAStructure;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The server against Phoebus's client. */
class CorePvaTest {
    private static final Pvs PVS = new Pvs();
    private static final Network NETWORK = Network.isolated();
    private static Server server;
    private static PVAClient client;

    @BeforeAll
    static void start() throws Exception {
        server = Server.builder(PVS).network(NETWORK).start();
        PVASettings.EPICS_PVA_BROADCAST_PORT = NETWORK.settings().port(0, "EPICS_PVA_BROADCAST_PORT");
        PVASettings.EPICS_PVA_ADDR_LIST = "127.0.0.1";
        PVASettings.EPICS_PVA_AUTO_ADDR_LIST = false;
        PVASettings.EPICS_PVA_NAME_SERVERS = "";
        PVASettings.EPICS_PVA_ENABLE_IPV6 = false;
        PVASettings.logger.setLevel(Level.WARNING);
        client = new PVAClient();
    }

    @AfterAll
    static void stop() {
        client.close();
        server.close();
    }

    private static <T> T result(CompletableFuture<T> future) throws Exception {
        return future.get(30, TimeUnit.SECONDS);
    }

    private static PVAChannel connect(String name) throws Exception {
        PVAChannel channel = client.getChannel(name);
        result(channel.connect());
        return channel;
    }

    @Test
    void readsAScalarWithItsMetadata() throws Exception {
        var range = new Metadata.Range(-1, 9);
        PVS.add("current", FakePv.of(1.5)).metadata = Metadata.builder()
                .description("Beam")
                .units("µA")
                .precision(3)
                .display(range)
                .control(range)
                .warning(range)
                .alarm(range)
                .build();

        try (PVAChannel channel = connect("current")) {
            PVAStructure value = result(channel.read(""));

            assertThat(value.getStructureName()).isEqualTo("epics:nt/NTScalar:1.0");
            assertThat(value.<PVADouble>get("value").get()).isEqualTo(1.5);
            assertThat(value.<PVAString>locate("display.units").get()).isEqualTo("µA");
            assertThat(value.<PVAInt>locate("display.precision").get()).isEqualTo(3);
            assertThat(value.<PVADouble>locate("valueAlarm.highAlarmLimit").get())
                    .isEqualTo(9);
            assertThat(result(channel.info("alarm")).getStructureName()).isEqualTo("alarm_t");
        }
    }

    @Test
    void writesAnEnumerationAndIsRefusedWithoutTheRight() throws Exception {
        FakePv mode = PVS.add("mode", new FakePv(Description.enumeration("mbbo"), 0));

        try (PVAChannel channel = connect("mode")) {
            result(channel.write(true, "value", 2));
            mode.grant(Rights.READ);

            assertThatThrownBy(() -> result(channel.write(true, "value", 1))).hasMessageContaining("no write access");
            assertThat(mode.value()).isEqualTo(2);
        }
    }

    @Test
    void writesAndReadsALargeArray() throws Exception {
        PVS.add("wave", new FakePv(Description.array(ScalarType.DOUBLE, 300_000, "waveform"), Array.ofDoubles()));
        double[] ramp = IntStream.range(0, 300_000).asDoubleStream().toArray();

        try (PVAChannel channel = connect("wave")) {
            result(channel.write(true, "value", ramp));

            assertThat(result(channel.read("")).<PVADoubleArray>get("value").get())
                    .isEqualTo(ramp);
        }
    }

    @Test
    void aPipelinedMonitorEndsOnTheLatestValue() throws Exception {
        FakePv counter = PVS.add("counter", FakePv.of(0));
        var seen = new CopyOnWriteArrayList<Double>();

        try (PVAChannel channel = connect("counter")) {
            channel.subscribe("", 4, (from, changes, overruns, value) -> {
                if (value != null) {
                    seen.add(value.<PVADouble>get("value").get());
                }
            });
            await().atMost(Duration.ofSeconds(30)).until(() -> seen.contains(0.0));
            IntStream.rangeClosed(1, 1000).forEach(counter::post);

            await().atMost(Duration.ofSeconds(30)).until(() -> seen.contains(1000.0));
            assertThat(seen).isSorted().doesNotHaveDuplicates();
        }
    }

    @Test
    void callsAService() throws Exception {
        PVS.add("echo", new FakePv(Description.service("echo"), 0));

        try (PVAChannel channel = connect("echo")) {
            PVAStructure answer = result(channel.invoke(new PVAStructure("", "", new PVAString("say", "hello"))));

            assertThat(answer.<PVAString>get("say").get()).isEqualTo("hello");
        }
    }

    @Test
    void noticesThatAChannelWasRemoved() throws Exception {
        FakePv first = PVS.add("replaced", FakePv.of(1));

        try (PVAChannel channel = connect("replaced")) {
            FakePv second = PVS.add("replaced", FakePv.of(2));
            first.listeners.forEach(Channel.Listener::removed);

            await().atMost(Duration.ofSeconds(30)).until(() -> !channel.isConnected() || !second.listeners.isEmpty());
        }
    }
}
