package io.kicker.ca.internal.server;

import io.kicker.channel.Description;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import java.time.Instant;
import java.util.List;

/** One PV of each plain kind, and whichever a test adds. */
final class PlainPvs extends Pvs {
    static final Instant STAMP = Instant.parse("2024-05-06T07:08:09.123456789Z");
    static final int CAPACITY = 100_000;

    final FakePv volts = add("volts", new FakePv(Description.scalar(ScalarType.DOUBLE, "ao"), 12.5));
    final FakePv mode = add("mode", new FakePv(Description.enumeration("mbbo"), 1));
    final FakePv note = add("note", new FakePv(Description.scalar(ScalarType.STRING, "stringout"), "idle"));
    final FakePv trace = add(
            "trace", new FakePv(Description.array(ScalarType.DOUBLE, CAPACITY, "waveform"), Array.ofDoubles(1, 2, 3)));

    PlainPvs() {
        volts.current.setTime(STAMP.getEpochSecond() * 1_000_000_000L + STAMP.getNano(), 0);
        volts.metadata = Metadata.builder()
                .units("V")
                .precision(2)
                .display(new Range(1, 100))
                .control(new Range(2, 90))
                .warning(new Range(4, 70))
                .alarm(new Range(3, 80))
                .build();
        mode.metadata = Metadata.builder()
                .precision(0)
                .choices(List.of("Off", "On", "Auto"))
                .build();
    }

    FakePv add(String name, Structure value) {
        return add(name, new FakePv(Description.structure(value.type(), 4, "structure"), value));
    }
}
