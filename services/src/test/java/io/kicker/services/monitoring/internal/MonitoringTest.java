package io.kicker.services.monitoring.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.device.Device;
import io.kicker.network.Network;
import io.kicker.pvdata.Severity;
import io.kicker.services.console.internal.Web;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class MonitoringTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static double metric(Web web, String series) throws Exception {
        return web.get("metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + series));
    }

    @Test
    void metricsCountEachProtocolsTrafficAndKeepItWhenTheClientGoes() throws Exception {
        try (Ioc ioc = Web.ioc(Map.of())
                .loadText("record(longout, a) { field(VAL, 0) }")
                .start()) {
            Web web = Web.of(ioc);
            for (String protocol : List.of("ca", "pva")) {
                String label = "{protocol=\"" + protocol + "\"}";
                String name = protocol + "://a";
                var seen = new LinkedBlockingQueue<Object>();
                try (Client client = Client.builder(ioc.network())
                        .timeout(PATIENCE)
                        .user("ada")
                        .build()) {
                    client.get(name);
                    double reads = metric(web, "kicker_reads_total" + label);
                    client.get(name);
                    client.get(name);
                    assertThat(metric(web, "kicker_reads_total" + label)).isEqualTo(reads + 2);
                    client.put(name, protocol.length());
                    var monitor = client.monitor(name, seen::add);
                    seen.take();
                    assertThat(metric(web, "kicker_clients" + label)).isOne();
                    assertThat(metric(web, "kicker_channels" + label)).isOne();
                    assertThat(metric(web, "kicker_subscriptions" + label)).isPositive();
                    monitor.close();
                }
                await().atMost(PATIENCE).until(() -> metric(web, "kicker_clients" + label) == 0);
                assertThat(metric(web, "kicker_channels" + label)).isZero();
                assertThat(metric(web, "kicker_subscriptions" + label)).isZero();
                assertThat(metric(web, "kicker_writes_total" + label)).isOne();
                assertThat(metric(web, "kicker_updates_total" + label)).isPositive();
                assertThat(metric(web, "kicker_sent_bytes_total" + label)).isPositive();
            }
            assertThat(metric(web, "kicker_records")).isOne();
            assertThat(metric(web, "jvm_memory_used_bytes{area=\"heap\"}")).isPositive();
            assertThat(web.send("GET", "metrics", "Accept", "application/openmetrics-text")
                            .body())
                    .endsWith("# EOF\n");
            String protobuf =
                    "application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily;encoding=delimited";
            for (String accept : List.of(protobuf, protobuf + ";q=0.6,text/plain;version=0.0.4;q=0.2", "*/*")) {
                assertThat(web.send("GET", "metrics", "Accept", accept).body()).contains("\nkicker_records 1.0\n");
            }
            assertThat(web.send("POST", "metrics").statusCode()).isEqualTo(405);
        }
    }

    @Test
    void healthNamesTheScanThreadAndTheNetworkThreadThatAStuckDriverHolds() throws Exception {
        var stuck = new CountDownLatch(1);
        var release = new CountDownLatch(1);
        Device liar = new Device() {
            @Override
            public void read(Sample into) throws InterruptedException {
                stuck.countDown();
                release.await();
            }

            @Override
            public boolean neverBlocks() {
                return true;
            }
        };
        try (Ioc ioc = Web.ioc(Map.of("EPICS_KICKER_MAX_THREAD_STALL_SECONDS", "1"))
                        .device("Liar", link -> liar)
                        .loadText("record(ai, a) { field(DTYP, Liar) field(SCAN, \".1 second\") }")
                        .start();
                Client client = Client.on(ioc.network())) {
            Web web = Web.of(ioc);
            try {
                stuck.await();
                var unanswered = client.getAsync("ca://a", Options.DEFAULT);
                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertThat(web.get("health").body())
                                .contains(
                                        "a thread of scans or timers has been stalled",
                                        "a network thread has been stalled"));
                assertThat(!unanswered.isDone() || unanswered.isCompletedExceptionally())
                        .isTrue();
                assertThat(web.get("health").statusCode()).isEqualTo(503);
                assertThat(metric(web, "kicker_healthy{check=\"scanning\"}")).isZero();
                assertThat(web.get("console/api/records").body()).contains("\"a\"");
            } finally {
                release.countDown();
            }
            await().atMost(PATIENCE).until(() -> web.get("health").statusCode() == 200);
            assertThat(metric(web, "kicker_scan_overruns_total")).isPositive();
        }
    }

    @Test
    void statusPvsShowTheIocAndItsClients() throws Exception {
        try (Ioc ioc = Ioc.builder().network(Network.isolated()).status("T:").start();
                Client client = Client.builder(ioc.network()).timeout(PATIENCE).build()) {
            await().atMost(PATIENCE).untilAsserted(() -> {
                assertThat(client.get("ca://T:HEARTBEAT").asDouble()).isGreaterThan(1);
                assertThat(client.get("ca://T:CA_CLNT_CNT").asDouble()).isOne();
                assertThat(client.get("ca://T:PVA_CLNT_CNT").asDouble()).isZero();
                assertThat(client.get("ca://T:HEALTH").asString()).isEqualTo("Healthy");
                assertThat(client.get("ca://T:UPTIME").asString()).matches("00:\\d\\d:\\d\\d");
                assertThat(client.get("ca://T:PROCESS_ID").asDouble())
                        .isEqualTo((double) ProcessHandle.current().pid());
                assertThat(client.getAll(ioc.channels().names().stream()
                                .map(name -> "ca://" + name)
                                .toList()))
                        .allSatisfy(result -> assertThat(result.value().severity())
                                .as(result.name())
                                .isEqualTo(Severity.NO_ALARM));
            });
        }
        assertThatThrownBy(() ->
                        Ioc.builder().network(Network.isolated()).status("a b").start())
                .hasMessageContaining("prefix of the status PVs");
    }

    @Test
    void metricsCountTheWritesThatALinksTargetRefuses() throws Exception {
        try (Ioc ioc = Web.ioc(Map.of())
                        .loadText("record(ao, locked) { field(DISP, 1) } record(ao, a) { field(OUT, \"locked CA\") }")
                        .start();
                Client client = Client.builder(ioc.network()).timeout(PATIENCE).build()) {
            client.putGet("a", 1);
            assertThat(metric(Web.of(ioc), "kicker_failed_link_writes_total{reason=\"refused\"}"))
                    .isOne();
            assertThat(metric(Web.of(ioc), "kicker_failed_link_writes_total{reason=\"dropped\"}"))
                    .isZero();
        }
    }
}
