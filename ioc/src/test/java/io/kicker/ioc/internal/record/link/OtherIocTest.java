package io.kicker.ioc.internal.record.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links to an IOC that comes late, goes away and returns. */
class OtherIocTest {
    private static final String FAR = """
            record(ao, level) { field(PINI, YES) field(VAL, 7) field(HIGH, 5) field(HSV, MINOR) }
            record(mbbo, mode) { field(PINI, YES) field(ZRST, Idle) field(ONST, Ramp) }
            record(waveform, trace) { field(FTVL, LONG) field(NELM, 2) }
            record(calcout, slow) { field(CALC, A) field(ODLY, 0.2) field(OUT, "end PP") }
            record(ao, end) {}
            record(calc, count) { field(CALC, "VAL+1") }
            record(ao, kept) {}
            """;

    private static final String NEAR = """
            record(ai, ca) { field(INP, "level CP MSS") }
            record(ai, pva) { field(INP, {pva: {pv: "level", proc: "CP", sevr: "MS"}}) }
            record(ai, doubled) { field(INP, {calc: {expr: "2*A", args: [{pva: {pv: "level", proc: "CP"}}]}}) }
            record(calcout, outputs) { field(OUT, "level") }
            record(ao, caOut) { field(OUT, "level") }
            record(ao, pvaOut) { field(OUT, {pva: "level"}) }
            record(ao, retrying) { field(OUT, {pva: {pv: "kept", retry: true}}) }
            record(ai, seeKept) { field(INP, "kept CP") }
            record(stringout, choose) { field(OUT, "mode") }
            record(stringin, caMode) { field(INP, "mode CP") }
            record(stringin, pvaMode) { field(INP, {pva: {pv: "mode", proc: "CP"}}) }
            record(aao, list) { field(FTVL, DOUBLE) field(NELM, 3) field(OUT, "trace") }
            record(aai, seeTrace) { field(FTVL, DOUBLE) field(NELM, 3) field(INP, "trace CP") }
            record(ao, caWaits) { field(DTYP, "Async Soft Channel") field(OUT, "slow.A") }
            record(ao, pvaWaits) { field(DTYP, "Async Soft Channel") field(OUT, {pva: "slow.A"}) }
            record(ai, seeEnd) { field(INP, "end CP") }
            record(bo, caKick) { field(FLNK, "count.PROC") }
            record(bo, pvaKick) { field(FLNK, {pva: "count"}) }
            record(ai, seeCount) { field(INP, "count CP") }
            record(ai, seeActive) { field(INP, "slow.DLYA CP") }
            record(ao, delay) { field(OUT, "slow.ODLY") }
            """;

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Network network = Network.isolated();
    private Ioc near;

    private interface Starter {
        AutoCloseable start() throws IOException;
    }

    @Test
    void linksFollowAnotherKicker() throws Exception {
        follow(() -> start(FAR));
    }

    @Test
    @Tag("peers")
    void linksFollowASoftIocThatIsKilledAndRestarted(@TempDir Path folder) throws Exception {
        Path database = Files.writeString(folder.resolve("far.db"), FAR);
        follow(() -> {
            var builder = new ProcessBuilder("softIocPVA", "-S", "-d", database.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("output").toFile());
            builder.environment().keySet().removeIf(name -> name.matches("EPICS_(CA|PVA).*"));
            builder.environment().putAll(network.environment());
            Process process = builder.start();
            return () -> process.destroyForcibly().waitFor();
        });
    }

    private Ioc start(String database) throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return Ioc.builder()
                .network(network)
                .console(nowhere, nowhere)
                .loadText(database)
                .start();
    }

    @SuppressWarnings("try") // the far IOC is used only through links
    private void follow(Starter far) throws Exception {
        try (Ioc started = start(NEAR)) {
            near = started;
            put("retrying", 42).join();
            CompletableFuture<Void> stranded;
            try (AutoCloseable running = far.start()) {
                readAndWrite();
                expect("seeKept", 42.0);
                completeAndForward();
                write("delay", 1000);
                await().atMost(PATIENCE).until(() -> isWritten("caOut", 8));
                expect("ca", 8.0);
                stranded = put("caWaits", 1);
                expect("seeActive", 1.0);
            }
            assertThat(stranded).succeedsWithin(PATIENCE);
            expectLoss();
            try (AutoCloseable running = far.start()) {
                readAndWrite();
                expect("seeKept", 0.0);
            }
        }
    }

    private void readAndWrite() {
        expect("ca", 7.0);
        expect("pva", 7.0);
        expect("doubled", 14.0);
        expectAlarm("ca", Condition.HIGH, Severity.MINOR);
        expectAlarm("pva", Condition.LINK, Severity.MINOR);
        await().atMost(PATIENCE).until(() -> get("outputs.OUTV").getLong() == 1);
        write("caOut", 1.5);
        expect("pva", 1.5);
        write("pvaOut", 2.5);
        expect("ca", 2.5);
        expectAlarm("ca", Condition.NO_ALARM, Severity.NO_ALARM);
        write("choose", "Ramp");
        expect("caMode", "Ramp");
        expect("pvaMode", "Ramp");
        write("list", new double[] {1.5, 2, 3});
        await().atMost(PATIENCE).until(() -> get("seeTrace").getArray().toList().equals(List.of(1.0, 2.0)));
        for (int i = 0; i <= 2000; i++) {
            put("caOut", -i).join();
        }
        expect("pva", -2000.0);
    }

    private void completeAndForward() {
        int value = 0;
        for (String record : List.of("caWaits", "pvaWaits")) {
            write(record, ++value);
            long before = System.nanoTime();
            put(record, ++value).join();
            assertThat(Duration.ofNanos(System.nanoTime() - before)).isGreaterThan(Duration.ofMillis(150));
            expect("seeEnd", (double) value);
        }
        for (String record : List.of("caKick", "pvaKick")) {
            double before = get("seeCount").getDouble();
            await().atMost(PATIENCE)
                    .until(() -> isWritten(record, 1) && get("seeCount").getDouble() > before);
        }
    }

    private void expectLoss() {
        for (String record : List.of("ca", "pva", "doubled", "caWaits")) {
            expectAlarm(record, Condition.LINK, Severity.INVALID);
        }
        assertThat(get("ca").getDouble()).isEqualTo(8);
        assertThat(get("ca").alarm().message()).isEqualTo("field INP");
        assertThat(get("pva").alarm().message()).isEqualTo("INP Disconn");
        await().atMost(PATIENCE).until(() -> get("outputs.OUTV").getLong() == 0);
        await().atMost(PATIENCE).until(() -> !isWritten("caOut", 1) && !isWritten("pvaOut", 1));
    }

    /** Writes as soon as the record's link is connected. */
    private void write(String name, Object value) {
        await().pollDelay(Duration.ZERO).atMost(PATIENCE).until(() -> isWritten(name, value));
    }

    private boolean isWritten(String name, Object value) {
        put(name, value).join();
        return get(name).alarm().condition() != Condition.LINK;
    }

    private void expect(String name, Object value) {
        await().pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .untilAsserted(() -> assertThat(get(name).value()).as(name).isEqualTo(value));
    }

    private void expectAlarm(String name, Condition condition, Severity severity) {
        await().pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .untilAsserted(() -> assertThat(get(name).alarm())
                        .as(name)
                        .matches(alarm -> alarm.condition() == condition && alarm.severity() == severity));
    }

    private Sample get(String name) {
        var sample = new Sample();
        open(name).read(sample);
        return sample;
    }

    private CompletableFuture<Void> put(String name, Object value) {
        return open(name).put(new Sample().setValue(value), Request.BLOCKING).toCompletableFuture();
    }

    private Channel open(String name) {
        var caller = new Caller("tester", InetAddress.getLoopbackAddress(), Protocol.LOCAL);
        return Objects.requireNonNull(near.channels().open(name, caller, Channel.Listener.NONE));
    }
}
