package io.kicker.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.fault.LoadException;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TestIocTest {
    private static final String SENSOR = """
            record(longin, sensor) { field(DTYP, Sensor) field(SCAN, "1 second") }
            """;

    @RegisterExtension
    final TestIoc ioc = TestIoc.of("""
            record(calc, ticks) { field(SCAN, "1 second") field(CALC, "VAL+1") field(HIGH, 3) field(HSV, MINOR) }
            record(calcout, late) { field(CALC, A) field(ODLY, 60) field(OUT, "copy PP") }
            record(seq, prompt) { field(DOL0, 4) field(LNK0, "copy PP") }
            record(ai, copy) {}
            """);

    @Test
    void thirdTickRaisesTheHighAlarm() {
        ioc.advance(Duration.ofSeconds(2));
        assertThat(ioc.get("ticks").severity()).isEqualTo(Severity.NO_ALARM);
        ioc.advance(Duration.ofSeconds(1));
        assertThat(ioc.get("ticks").severity()).isEqualTo(Severity.MINOR);
        assertThat(ioc.get("ticks").time()).isEqualTo("2025-01-01T00:00:03Z").isEqualTo(ioc.now());
    }

    @Test
    void aDelayEndsOnlyWhenTheClockHasMoved() {
        ioc.put("late.A", 7);
        ioc.advance(Duration.ofSeconds(59));
        assertThat(ioc.get("copy").asDouble()).isZero();
        ioc.advance(Duration.ofSeconds(1));
        assertThat(ioc.get("copy").asDouble()).isEqualTo(7);
    }

    @Test
    void whatTakesNoTimeNeedsNoMoveOfTheClock() {
        ioc.client().put("prompt.PROC", 1);
        ioc.await("copy", value -> value.asDouble() == 4);
    }

    @Test
    void eachScanOfADriverEndsBeforeTheNext() {
        var reads = new AtomicInteger();
        Device counting = new Device() {
            @Override
            public void read(Sample into) {
                into.setDouble(reads.incrementAndGet());
            }
        };
        try (var driven = TestIoc.of(SENSOR)
                .with(builder -> builder.device("Sensor", link -> counting))
                .start()) {
            driven.advance(Duration.ofSeconds(100));
            assertThat(driven.get("sensor").asInt()).isEqualTo(100);
            assertThat(driven.get("sensor").severity()).isEqualTo(Severity.NO_ALARM);
        }
    }

    @Test
    void aDriverThatHangsTimesOut() {
        Device hanging = new Device() {
            @Override
            public void read(Sample into) throws InterruptedException {
                new CountDownLatch(1).await();
            }
        };
        try (var driven = TestIoc.of(SENSOR)
                .with(builder -> builder.device("Sensor", link -> hanging))
                .withTimeout(Duration.ofMillis(50))
                .start()) {
            driven.advance(Duration.ofSeconds(6));
            try (var patient = Client.on(driven.network())) {
                assertThat(patient.get("ca://sensor").alarm().condition()).isEqualTo(Condition.TIMEOUT);
            }
        }
    }

    @Test
    void inRealTimeRecordsScanByThemselves() {
        try (var real = TestIoc.of("record(calc, n) { field(SCAN, \".1 second\") field(CALC, \"VAL+1\") }")
                .withRealTime()
                .start()) {
            assertThat(real.await("n", value -> value.asInt() >= 2).time())
                    .isAfter(Instant.now().minusSeconds(600));
            assertThatThrownBy(() -> real.advance(Duration.ofSeconds(1))).hasMessageContaining("real time");
        }
    }

    @Test
    void aConditionThatIsNeverMetFailsWithTheLastValue() {
        ioc.put("copy", 2.5);
        assertThatThrownBy(() -> ioc.await("copy", value -> value.asDouble() > 3, Duration.ofMillis(80)))
                .isInstanceOf(AssertionError.class)
                .hasMessage("copy did not meet the condition in 80 ms; it is 2.5");
    }

    @Test
    void aResourceFindsTheFilesBesideIt() {
        try (var magnets = TestIoc.ofResource("/db/magnets.substitutions").start()) {
            assertThat(magnets.get("Q2:Current.EGU").asString()).isEqualTo("A");
        }
    }

    @Test
    void aResourceMayBeInAJar(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("db.jar");
        try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("packed.db"));
            zip.write("record(longin, \"$(P)n\") { field(INP, 8) }".getBytes(StandardCharsets.UTF_8));
        }
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, usual)) {
            Thread.currentThread().setContextClassLoader(loader);
            try (var packed = TestIoc.ofResource("packed.db")
                    .withMacros(Map.of("P", "a:"))
                    .start()) {
                assertThat(packed.get("a:n").asInt()).isEqualTo(8);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    @Test
    void mistakesAreNamed(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.db"), "\nrecord(ao, x) { field(DRHV, 1) }");
        assertThatThrownBy(TestIoc.ofFile(file)::start)
                .isInstanceOf(LoadException.class)
                .hasMessageContainingAll("bad.db:2", "DRHV");
        assertThatThrownBy(() -> TestIoc.ofResource("db/none.db")).hasMessageContaining("db/none.db");
        assertThatThrownBy(() -> TestIoc.of("").get("x")).hasMessageContaining("@RegisterExtension");
        assertThatThrownBy(ioc::withRealTime).hasMessageContaining("before the start");
    }

    @Test
    void twoIocsWithTheSameNamesKeepApart() {
        try (var twin = TestIoc.of("record(ai, copy) {}").start()) {
            twin.client().put("ca://copy", 1);
            ioc.client().put("ca://copy", 2);
            twin.await("copy", value -> value.asInt() == 1);
            ioc.await("copy", value -> value.asInt() == 2);
        }
    }

    @Test
    void linksReachANeighbour() {
        try (var follower = TestIoc.of("""
                        record(ai, overCa) { field(INP, "copy CP") }
                        record(ai, overPva) { field(INP, {pva: {pv: "copy", proc: "CP"}}) }
                        """).withNeighbour(ioc).start()) {
            ioc.put("copy", 5);
            follower.await("overCa", value -> value.asInt() == 5);
            follower.await("overPva", value -> value.asInt() == 5);
            assertThat(follower.client().get("copy").asInt()).isEqualTo(5);
        }
    }

    @Test
    void itLeavesNoThreadBehind() {
        Set<Thread> before = new HashSet<>(Thread.getAllStackTraces().keySet());
        try (var busy = TestIoc.of(SENSOR + "record(seq, s) { field(DOL0, 1) field(LNK0, \"elsewhere CA\") }")
                .with(builder -> builder.device("Sensor", link -> new Device() {
                    @Override
                    public void read(Sample into) {
                        into.setDouble(1);
                    }
                }))
                .withSystemProperties()
                .start()) {
            busy.advance(Duration.ofSeconds(1));
            busy.slowLink(Duration.ofMillis(1));
            busy.client().put("s.PROC", 1);
            busy.restart();
            busy.get("sensor");
        }
        await().dontCatchUncaughtExceptions()
                .pollInSameThread()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> !before.contains(thread))
                        .isEmpty());
    }
}
