package io.kicker.models.internal.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.ManualClock;
import io.kicker.models.shared.DemoLinks;
import io.kicker.network.Network;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModelDevicesTest {
    /** A byte takes 1 ms, and nothing else takes time. */
    private static final String DATABASE = """
            record(ao, set) { field(DTYP, "Link Model") field(OUT, "@LINK register=current") }
            record(ai, get) { field(DTYP, "Link Model") field(INP, "@LINK register=current") }
            record(waveform, trace) {
                field(DTYP, "Link Model") field(INP, "@LINK timeout_s=0.5") field(FTVL, DOUBLE) field(NELM, 100)
            }
            record(ai, busy) { field(DTYP, "Link Meter") field(INP, "@LINK line_in:busy") field(SCAN, "I/O Intr") }
            record(ai, wrong) { field(DTYP, "Link Model") field(INP, "@LINK speed=3") }
            """.replace("LINK", "generic,baud=8000,latency_ms=0");

    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private Ioc ioc;

    @BeforeEach
    void start() throws IOException {
        ioc = Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .loadText(DATABASE)
                .start();
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    private Channel open(String name) {
        return ioc.channels()
                .open(name, new Caller("", InetAddress.getLoopbackAddress(), Protocol.LOCAL), Channel.Listener.NONE);
    }

    private Sample read(String name) {
        var sample = new Sample();
        open(name).read(sample);
        return sample;
    }

    private CompletableFuture<Void> put(String name, Object value) {
        return open(name)
                .put(new Sample().setValue(value), Request.parse("record[block=true]"))
                .toCompletableFuture();
    }

    private void assertTakes(int millis, CompletableFuture<Void> transfer) {
        clock.advance(Duration.ofMillis(millis - 1));
        assertThat(transfer).isNotDone();
        clock.advance(Duration.ofMillis(2));
        assertThat(transfer).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void aRecordCompletesWhenItsValueHasCrossedTheLinkAndBack() {
        assertTakes(24 + 16, put("set", 2.5));
        assertTakes(16 + 24, open("get").process().toCompletableFuture());
        assertThat(read("get").getDouble()).isEqualTo(2.5);
        assertThat(read("get").alarm().severity()).isEqualTo(Severity.NO_ALARM);
    }

    @Test
    void aMeterRecordFollowsTheLinkThatItShares() {
        assertTakes(40, put("set", 1.0));
        clock.advance(Duration.ofSeconds(1));
        await().untilAsserted(() -> assertThat(read("busy").getDouble()).isCloseTo(2.4, withinPercentage(1)));
    }

    @Test
    void aTransferThatTakesTooLongAlarms() {
        assertTakes(500, put("trace", Array.ofDoubles(new double[100])).exceptionally(failure -> null));
        assertThat(read("trace").alarm().severity()).isEqualTo(Severity.INVALID);
        clock.advance(Duration.ofSeconds(1));
        assertTakes(16 + 32, put("trace", Array.ofDoubles(1, 2)));
        assertThat(read("trace").alarm().severity()).isEqualTo(Severity.NO_ALARM);
    }

    @Test
    void aWrongAddressAlarmsItsOwnRecordAndSaysWhy() {
        open("wrong")
                .process()
                .toCompletableFuture()
                .exceptionally(failure -> null)
                .join();
        assertThat(read("wrong").alarm().severity()).isEqualTo(Severity.INVALID);
        assertThat(read("wrong").alarm().message()).contains("speed");
    }

    @Test
    void theDemoReadsItsSetPointBackOverEveryLink() throws IOException {
        ioc.close();
        ioc = Ioc.builder()
                .network(Network.isolated())
                .clock(clock)
                .loadText(DemoLinks.database())
                .start();
        for (String link : List.of("vax", "vsystem", "fnp", "dxu", "serial", "wan", "gateway")) {
            await().untilAsserted(() -> {
                clock.advance(Duration.ofSeconds(1));
                assertThat(read("LINK:" + link + ":RB").getDouble()).isEqualTo(1);
                assertThat(read("LINK:" + link + ":Busy").getDouble()).isPositive();
            });
        }
    }
}
