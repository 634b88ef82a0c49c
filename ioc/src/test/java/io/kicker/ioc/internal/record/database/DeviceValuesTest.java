package io.kicker.ioc.internal.record.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.synapps.SynAppsTypes;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The values that a device gives unasked, and its use of the record's fields. */
class DeviceValuesTest {
    private final Rig rig = new Rig();
    private final Map<String, Scripted> devices = new ConcurrentHashMap<>();

    /** A device whose stages the test completes. It fetches a first value if its address is "init". */
    private static final class Scripted implements Device {
        final DeviceLink link;
        final List<Object> written = new ArrayList<>();
        final List<Boolean> notices = new ArrayList<>();
        Sample sample = new Sample();
        CompletableFuture<Transferred> stage = new CompletableFuture<>();

        Scripted(DeviceLink link) {
            this.link = link;
        }

        @Override
        public CompletionStage<?> startRead(Sample into) {
            sample = into;
            stage = new CompletableFuture<>();
            return stage;
        }

        @Override
        public CompletionStage<?> startWrite(Sample value) {
            written.add(value.value());
            return startRead(value);
        }

        @Override
        public @Nullable CompletionStage<?> startInitial(Sample into) {
            return link.address().equals("init") ? startRead(into) : null;
        }

        @Override
        public void interruptsWanted(boolean wanted) {
            notices.add(wanted);
        }

        @Override
        public int interruptQueueSize() {
            return 2;
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }

        @Override
        public Duration timeout() {
            return NO_TIMEOUT;
        }

        void answer(Object value, Transferred field) {
            sample.setValue(value);
            stage.complete(field);
        }

        void interrupt(Object value) {
            link.interrupt(new Sample().setValue(value), Transferred.VAL);
        }
    }

    private Scripted start(String text) {
        rig.database.addDevice("D", link -> devices.computeIfAbsent(link.recordName(), name -> new Scripted(link)));
        rig.start(text + " record(calc, count) { field(CALC, \"VAL+1\") }");
        return device("r");
    }

    private Scripted device(String name) {
        return Objects.requireNonNull(devices.get(name));
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void eachReadChoosesBetweenRawAndConverted() {
        Scripted device = start("record(ai, r) { field(DTYP, D) field(ASLO, 2) }");
        var read = new ArrayList<Double>();

        for (Transferred field : List.of(Transferred.RVAL, Transferred.NOTHING, Transferred.VAL)) {
            CompletableFuture<Void> done = rig.process("r");
            rig.advance(100);
            device.answer(3, field);
            assertThat(done).isCompleted();
            read.add(rig.number("r"));
        }

        assertThat(read).containsExactly(6.0, 6.0, 3.0);
    }

    @Test
    void aLateFirstValueComesBeforePiniAndGivesWayToAPut() {
        Scripted device = start("""
                record(ao, r) { field(DTYP, D) field(OUT, "@init") field(PINI, YES) field(OROC, 1) }
                record(ao, put) { field(DTYP, D) field(OUT, "@init") }
                record(mbbo, quiet) { field(DTYP, D) field(OUT, "@init") field(TWVL, 8) field(FLNK, count) }
                """);
        assertThat(rig.channel("put")
                        .put(new Sample().setDouble(0), Request.DEFAULT)
                        .toCompletableFuture())
                .isCompleted();
        assertThat(device.written).isEmpty();

        device.answer(40.0, Transferred.VAL);
        device("put").answer(40.0, Transferred.VAL);
        device("quiet").answer(8, Transferred.RVAL);

        assertThat(device.written).containsExactly(40.0);
        assertThat(device("put").written).containsExactly(0.0);
        assertThat(device("quiet").written).isEmpty();
        assertThat(List.of(rig.number("quiet"), rig.number("quiet.MLST"), rig.number("count")))
                .containsExactly(2.0, 2.0, 0.0);
        assertThat(rig.alarm("quiet")).isEqualTo(Alarm.NONE);

        device("quiet").link.reinitialise();
        device("quiet").stage.completeExceptionally(new IOException("gone"));
        assertThat(rig.alarm("quiet")).isEqualTo(new Alarm(Severity.INVALID, Condition.UDF, "gone"));
    }

    @Test
    void valuesWaitForABusyRecordAndTheOldestAreDropped() {
        Scripted device = start("""
                record(longin, r) { field(DTYP, D) field(SCAN, "I/O Intr") field(FLNK, digits) }
                record(calc, digits) { field(INPA, r) field(CALC, "10*VAL+A") }
                """);
        device.interrupt(1);
        CompletableFuture<Void> busy = rig.process("r");
        List.of(3, 4, 5).forEach(device::interrupt);
        device.answer(2, Transferred.VAL);
        assertThat(rig.put("r.SCAN", "Passive")).isCompleted();
        device.interrupt(6);

        assertThat(busy).isCompleted();
        assertThat(rig.number("digits")).isEqualTo(1245);
        assertThat(device.link.droppedInterrupts()).isOne();
        assertThat(rig.database.engine().droppedInterrupts().sum()).isOne();
        assertThat(device.notices).containsExactly(true, false);
    }

    @Test
    void aReadBackWritesNothingAndNeverReplacesAPutThatIsStillToBeWritten() {
        Scripted device = start("record(ao, r) { field(DTYP, D) field(HIGH, 4) field(HSV, MINOR) field(FLNK, count) }");
        device.interrupt(5.0);
        assertThat(List.of(rig.number("r"), rig.number("count"))).containsExactly(5.0, 1.0);
        assertThat(rig.alarm("r").severity()).isEqualTo(Severity.MINOR);

        CompletableFuture<Void> first = rig.put("r", 1);
        var unused = rig.channel("r").put(new Sample().setDouble(2), Request.DEFAULT);
        device.interrupt(1.0);
        device.stage.complete(Transferred.VAL);
        device.stage.complete(Transferred.VAL);

        assertThat(first).isCompleted();
        assertThat(device.written).containsExactly(1.0, 2.0);
        assertThat(rig.number("r")).isEqualTo(2);
    }

    @Test
    void aDeviceUsesItsOwnFieldsAndThoseOfOtherRecords() {
        DeviceLink link = start("record(mbbi, r) { field(DTYP, D) field(PRIO, HIGH) field(SHFT, 3) }").link;

        link.field("ZRST").orElseThrow().put(new Sample().setString("Off"));
        link.field("MASK").orElseThrow().set(new Sample().setValue(24));
        link.otherField("count.A").orElseThrow().putAndProcess(new Sample().setValue(1));

        assertThat(link.priority()).isEqualTo(2);
        assertThat(link.field("SHFT").orElseThrow().getLong()).isEqualTo(3);
        assertThat(link.field("VAL").orElseThrow().getString()).isEqualTo("Off");
        assertThat(link.field("NELM")).isEmpty();
        assertThat(List.of(rig.number("r.MASK"), rig.number("count"))).containsExactly(24.0, 1.0);
    }

    @Test
    void anScalcoutWritesToItsDevice() {
        SynAppsTypes.addTo(rig.database, false);
        Scripted device = start("record(scalcout, r) { field(DTYP, D) field(OUT, \"@x\") field(CALC, \"A+1\") }");

        assertThat(rig.put("r.A", 2)).isNotDone();

        assertThat(device.written).containsExactly(3.0);
    }
}
