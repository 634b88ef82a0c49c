package io.kicker.services.demo.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StorageRingTest {
    private final ManualClock clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
    private final Ioc ioc;

    StorageRingTest() throws IOException {
        IocBuilder builder = Ioc.builder().network(Network.isolated()).clock(clock);
        StorageRing.addTo(builder);
        ioc = builder.start();
    }

    @AfterEach
    void close() {
        ioc.close();
    }

    private Channel open(String name) {
        return ioc.channels()
                .open(name, new Caller("", InetAddress.getLoopbackAddress(), Protocol.LOCAL), Channel.Listener.NONE);
    }

    private double get(String name) {
        var sample = new Sample();
        open(name).read(sample);
        return sample.getDouble();
    }

    private void put(String name, double value) {
        open(name).put(new Sample().setDouble(value), Request.DEFAULT);
        clock.advance(Duration.ofMillis(10));
    }

    @Test
    void aReadoutHasOneTimeAndItsNumberAsTheTag() {
        put("SR:C01:HCOR1:SP", 0.1);
        var sample = new Sample();
        for (String name : List.of("SR:Pulse", "SR:C01:BPM1:X", "SR:C30:BPM6:Y", "SR:Orbit:X")) {
            open(name).read(sample);
            assertThat(sample.epochNanos()).as(name).isEqualTo(clock.epochNanos());
            assertThat(sample.userTag()).as(name).isEqualTo(2);
        }
    }

    @Test
    void theOrbitAnswersACorrectorInProportionAndInItsOwnPlane() {
        double x = get("SR:C01:BPM1:X");
        double y = get("SR:C01:BPM1:Y");
        put("SR:C01:HCOR1:SP", 0.1);
        double shift = get("SR:C01:BPM1:X") - x;
        put("SR:C01:HCOR1:SP", -0.2);

        assertThat(Math.abs(shift)).isGreaterThan(0.1);
        assertThat(get("SR:C01:BPM1:X") - x).isCloseTo(-2 * shift, within(0.02));
        assertThat(get("SR:C01:BPM1:Y")).isCloseTo(y, within(0.02));
    }

    @Test
    void aQuadrupoleMovesTheTunesOppositeWays() {
        put("SR:C07:QUAD2:SP", 0.01);
        assertThat(get("SR:Tune:X")).isGreaterThan(33.22);
        assertThat(get("SR:Tune:Y")).isLessThan(16.26);
    }

    @Test
    void theCurrentDecaysWithItsLifetime() {
        clock.advance(Duration.ofSeconds(1));
        double before = get("SR:DCCT:Current");
        clock.advance(Duration.ofSeconds(10));
        assertThat(get("SR:DCCT:Current")).isCloseTo(before * Math.exp(-10 / 10_800.0), within(1e-6));
    }
}
