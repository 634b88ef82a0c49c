package io.kicker.services.iocstats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IocStatsTest {
    private static final String RESET = "record(sub, reset) { field(SNAM, rebootProc) field(L, 1) }";

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-02T03:04:05Z"));

    private IocBuilder ioc(String database) {
        return Ioc.builder().network(Network.isolated()).clock(clock).loadText(database);
    }

    private static String record(String type, String name, String dtyp, String address, String more) {
        return "record(%s, %s) { field(DTYP, \"%s\") field(%s, \"@%s\") %s }\n"
                .formatted(type, name, dtyp, type.equals("ao") ? "OUT" : "INP", address, more);
    }

    private static Sample read(Ioc ioc, String name) {
        var value = new Sample();
        try (Channel channel = ioc.channels().open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE)) {
            Objects.requireNonNull(channel).read(value);
        }
        return value;
    }

    @Test
    void textsComeFromTheEnvironmentAndFiguresWithNoMeaningAreInvalid() throws Exception {
        String atStart = "field(PINI, YES)";
        String script = "/a/directory/whose/name/is/long/enough/to/be/cut";
        try (Ioc ioc = ioc(record("stringin", "who", "IOC stats", "engineer", atStart)
                        + record("stringin", "second", "IOC stats", "startup_script_2", atStart)
                        + record(
                                "waveform",
                                "whole",
                                "IOC stats",
                                "startup_script",
                                atStart + "field(FTVL, CHAR) field(NELM, 5)")
                        + record("stringin", "unset", "IOC env var", "NOWHERE", atStart)
                        + record("stringin", "timeout", "IOC epics var", "EPICS_CA_CONN_TMO", atStart)
                        + record("stringin", "port", "IOC epics var", "EPICS_CA_SERVER_PORT", atStart)
                        + record("ai", "queue", "IOC stats", "cbLowQueueUsed", "field(SCAN, \"I/O Intr\")")
                        + record("ai", "cluster", "IOC stats clusts", "clust_info 0 0 1", atStart))
                .environment(Map.of("ENGINEER", "Ann", "STARTUP", script, "ST_CMD", "st.cmd"))
                .start()) {
            assertThat(read(ioc, "who").value()).isEqualTo("Ann");
            assertThat(read(ioc, "second").value()).isEqualTo("to/be/cut/st.cmd");
            assertThat(read(ioc, "whole").getArray()).isEqualTo(Array.wrap(ScalarType.BYTE, "/a/d\0".getBytes(UTF_8)));
            assertThat(read(ioc, "unset").value()).isEqualTo("<not available>");
            assertThat(read(ioc, "timeout").value()).isEqualTo("30.0");
            assertThat(read(ioc, "port").value()).isEqualTo(Integer.toString(ioc.caPort()));
            for (String name : List.of("queue", "cluster")) {
                await().until(() -> read(ioc, name).alarm().message().equals("no such figure on this JVM"));
                assertThat(read(ioc, name).alarm().severity()).isEqualTo(Severity.INVALID);
                assertThat(read(ioc, name).getDouble()).isNaN();
            }
        }
        assertThat(ioc(record("ai", "a", "IOC stats", "fds", "")).check().toString())
                .contains("no figure \"fds\"");
    }

    @Test
    void interruptsComeAtTheRateThatARecordSets() throws Exception {
        try (Ioc ioc = ioc(record("ai", "clients", "IOC stats", "ca_clients", "field(SCAN, \"I/O Intr\")")
                                + record("ao", "rate", "IOC stats", "ca_scan_rate", ""))
                        .start();
                Client client = Client.on(ioc.network())) {
            await().until(() -> read(ioc, "clients").alarm().equals(Alarm.NONE));
            assertThat(read(ioc, "clients").getDouble()).isZero();
            client.putGet("pva://rate", 2);
            client.get("ca://rate");
            clock.advance(Duration.ofSeconds(2));
            await().until(() -> read(ioc, "clients").getDouble() == 1);
        }
    }

    @Test
    void scanMonTimesScansAndSetsItsOwnLimits() throws Exception {
        String common = "field(INAM, scanMonInit) field(SNAM, scanMon) field(B, 10) field(C, 50) field(HSV, MINOR)";
        try (Ioc ioc =
                        ioc("record(sub, periodic) { field(SCAN, \"2 second\") field(A, 1) %s } record(sub, passive) { field(D, 1) %s }"
                                        .formatted(common, common))
                                .start();
                Client client = Client.on(ioc.network())) {
            client.process("passive");
            clock.advance(Duration.ofMillis(1250));
            client.process("passive");
            assertThat(read(ioc, "passive").getDouble()).isEqualTo(0.25);
            assertThat(read(ioc, "passive").alarm().severity()).isEqualTo(Severity.MINOR);
            clock.advance(Duration.ofSeconds(3));
            assertThat(Stream.of("VAL", "HIGH", "HIHI", "LOW")
                            .map(field -> read(ioc, "periodic." + field).getDouble()))
                    .containsExactly(2.0, 2.2, 3.0, -2.0);
        }
    }

    @Test
    void aRebootNeedsTheRightToWriteAndNoInhibit(@TempDir Path folder) throws Exception {
        var requests = new AtomicInteger();
        Path rules = Files.writeString(
                folder.resolve("a.acf"), "UAG(ops) { ann } ASG(DEFAULT) { RULE(1, READ) RULE(1, WRITE) { UAG(ops) } }");
        try (Ioc ioc = ioc(RESET)
                        .accessRules(rules)
                        .onExitRequest(requests::incrementAndGet)
                        .start();
                Client ann = Client.builder(ioc.network()).user("ann").build();
                Client bob = Client.builder(ioc.network()).user("bob").build()) {
            assertThatThrownBy(() -> bob.put("ca://reset", 1)).hasMessageContaining("access");
            assertThatThrownBy(() -> bob.process("pva://reset")).hasMessageContaining("access");
            ann.putGet("reset.C", 1);
            ann.putGet("reset", 1);
            assertThat(requests).hasValue(0);
            ann.putGet("reset.C", 0);
            assertThat(requests).hasValue(1);
        }
    }

    @Test
    void aRebootIsRefusedInAnEmbeddedIoc() throws Exception {
        try (Ioc ioc = ioc(RESET + "record(sub, reset) { field(PINI, YES) }").start()) {
            assertThat(read(ioc, "reset").alarm().message()).contains("embedded IOC");
        }
    }

    @Test
    void theStatusPvsGiveWayToADatabaseWithTheirNames() throws Exception {
        try (Ioc ioc = ioc("record(calcout, T:HEARTBEAT) { field(CALC, 42) field(PINI, YES) }"
                        + record("ai", "T:IOC_CPU_LOAD", "IOC stats", "no_of_cpus", "alias(T:LOAD)"))
                .status("T")
                .start()) {
            assertThat(read(ioc, "T:HEARTBEAT").getDouble()).isEqualTo(42);
            assertThat(read(ioc, "T:LOAD").getDouble())
                    .isEqualTo(Runtime.getRuntime().availableProcessors());
            assertThat(ioc.channels().has("T:HEALTH")).isTrue();
        }
    }
}
