package io.kicker.ioc.internal.record.database;

import static io.kicker.pvdata.ScalarType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeviceTest {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(30);

    private final Rig rig = new Rig();

    private interface Reading {
        void into(Sample sample) throws IOException, InterruptedException;
    }

    private static Device reading(Reading reading) {
        return new Device() {
            @Override
            public void read(Sample into) throws IOException, InterruptedException {
                reading.into(into);
            }
        };
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private void process(String name) {
        assertThat(rig.process(name)).succeedsWithin(LONG_ENOUGH);
    }

    @Test
    void aDeviceThatBlocksLeavesItsRecordActiveAndUnlocked() {
        var answer = new Semaphore(0);
        rig.database.addDevice(
                "Meter",
                link -> reading(into -> {
                    answer.acquire();
                    into.setString(link.address()).setTime(77, 0).setAlarm(Alarm.of(Severity.MINOR, Condition.HWLIMIT));
                }));
        rig.start("record(ai, m) { field(DTYP, Meter) field(INP, \"@2.5\") field(TSE, -2) }");

        CompletableFuture<Void> done = rig.process("m");
        assertThat(rig.number("m.PACT")).isOne();
        answer.release();

        assertThat(done).succeedsWithin(LONG_ENOUGH);
        assertThat(rig.number("m")).isEqualTo(2.5);
        assertThat(rig.get("m").epochNanos()).isEqualTo(77);
        assertThat(rig.alarm("m")).isEqualTo(Alarm.of(Severity.MINOR, Condition.HWLIMIT));
    }

    @Test
    void aDeviceThatHangsOrThrowsAlarmsOnlyItsOwnRecordAndCanRecover() {
        var entered = new CountDownLatch(1);
        var unstick = new Semaphore(0);
        rig.database.addDevice("Meter", link -> switch (link.address()) {
            case "hangs" ->
                reading(into -> {
                    entered.countDown();
                    unstick.acquireUninterruptibly();
                    unstick.release();
                    into.setDouble(3);
                });
            case "throws" ->
                reading(into -> {
                    throw new IOException("no carrier");
                });
            case "sound" -> reading(into -> into.setDouble(1));
            default -> throw new IOException("no such address");
        });
        rig.start(Stream.of("hangs", "throws", "sound", "absent")
                .map(name -> "record(ai, %s) { field(DTYP, Meter) field(INP, \"@%s\") }".formatted(name, name))
                .collect(Collectors.joining("\n")));

        CompletableFuture<Void> hung = rig.process("hangs");
        await().atMost(LONG_ENOUGH).until(() -> entered.getCount() == 0);
        List.of("throws", "sound", "absent").forEach(this::process);
        rig.advance(5);

        assertThat(hung).isCompleted();
        assertThat(rig.alarm("hangs"))
                .isEqualTo(new Alarm(Severity.INVALID, Condition.TIMEOUT, "no answer in 5000 ms"));
        assertThat(rig.alarm("throws")).isEqualTo(new Alarm(Severity.INVALID, Condition.READ, "no carrier"));
        assertThat(rig.alarm("absent")).isEqualTo(new Alarm(Severity.INVALID, Condition.COMM, "no such address"));
        assertThat(rig.alarm("sound")).isEqualTo(Alarm.NONE);

        process("hangs");
        assertThat(rig.alarm("hangs").message()).isEqualTo("an earlier call has not returned");
        unstick.release();
        await().atMost(LONG_ENOUGH).until(() -> {
            process("hangs");
            return rig.alarm("hangs").severity() == Severity.NO_ALARM;
        });
        assertThat(rig.get("hangs").value()).isEqualTo(3.0);
        assertThat(rig.alarm("hangs")).isEqualTo(Alarm.NONE);
    }

    @Test
    void aRawAsynchronousOutputStartsFromItsDeviceAndCompletesAPutWhenThatDoes() {
        List<Object> written = new ArrayList<>();
        var closed = new AtomicBoolean();
        rig.database.addDevice("Dac", link -> new Device() {
            @Override
            public boolean readInitial(Sample into) {
                into.setInteger(INT, 40);
                return true;
            }

            @Override
            public CompletionStage<?> startWrite(Sample value) {
                written.add(value.value());
                var settled = new CompletableFuture<Void>();
                link.clock().schedule(Duration.ofSeconds(2), () -> settled.complete(null));
                return settled;
            }

            @Override
            public boolean isRaw() {
                return true;
            }

            @Override
            public boolean neverBlocks() {
                return true;
            }

            @Override
            public void close() {
                closed.set(true);
            }
        });
        rig.start("record(ao, v) { field(DTYP, Dac) field(OUT, \"#C0 S1 @\") field(LINR, SLOPE) field(ESLO, 0.25) }");
        assertThat(rig.number("v")).isEqualTo(10);

        CompletableFuture<Void> done = rig.put("v", 3);
        rig.advance(1.9);
        assertThat(done).isNotDone();
        rig.advance(0.1);

        assertThat(done).isCompleted();
        assertThat(written).containsExactly(12);
        assertThatThrownBy(() -> rig.put("v.OUT", "@elsewhere")).isInstanceOf(ChannelException.class);
        rig.close();
        assertThat(closed).isTrue();
    }

    @Test
    void theLastOfManyInterruptsIsNeverLostEvenBeforeTheStart() {
        var count = new AtomicInteger(-1);
        var connected = new CompletableFuture<DeviceLink>();
        rig.database.addDevice("Counter", link -> {
            connected.complete(link);
            link.interrupt();
            return reading(into -> into.setInteger(INT, count.get()));
        });
        rig.start("record(longin, n) { field(DTYP, Counter) field(SCAN, \"I/O Intr\") }");
        await().atMost(LONG_ENOUGH).until(() -> rig.number("n") == -1);

        while (count.get() < 10_000) {
            count.incrementAndGet();
            connected.join().interrupt();
        }

        await().atMost(LONG_ENOUGH).until(() -> rig.number("n") == 10_000);
    }

    @Test
    void aSubCallsItsRoutinesAndShowsTheirFailures() {
        rig.database.addRoutine("prepare", call -> {
            call.set("B", 4);
            return 0;
        });
        rig.database.addRoutine("root", call -> {
            call.set("VAL", Math.sqrt(call.getDouble("A")) + call.getDouble(call.getDouble("A") == 0 ? "Z" : "B"));
            return call.getDouble("A") > 100 ? -1 : 0;
        });
        rig.start("record(sub, s) { field(INAM, prepare) field(SNAM, root) field(BRSV, MAJOR) }");

        assertThat(rig.put("s.A", 9)).succeedsWithin(LONG_ENOUGH);
        assertThat(rig.number("s")).isEqualTo(7);
        assertThat(rig.put("s.A", 400)).succeedsWithin(LONG_ENOUGH);
        assertThat(rig.alarm("s")).isEqualTo(Alarm.of(Severity.MAJOR, Condition.SOFT));
        assertThat(rig.put("s.A", 0)).succeedsWithin(LONG_ENOUGH);
        assertThat(rig.alarm("s"))
                .isEqualTo(new Alarm(Severity.INVALID, Condition.BAD_SUB, "a routine has no field Z"));
    }

    @Test
    void anArraySubWritesItsOutputsOnlyIfItsRoutineSucceeds() {
        rig.database.addRoutine("double", call -> {
            call.set(
                    "VALA",
                    Arrays.stream(call.getArray("A").toDoubles())
                            .map(x -> 2 * x)
                            .toArray());
            return 0;
        });
        rig.database.addRoutine("decline", call -> {
            call.set("VALA", 0);
            return 5;
        });
        rig.start("""
                record(stringout, which) { field(VAL, double) }
                record(aSub, s) {
                    field(LFLG, READ) field(SUBL, which) field(INPA, [1, 2, 3]) field(NOA, 3)
                    field(FTVA, LONG) field(NOVA, 2) field(OUTA, "out PP")
                }
                record(waveform, out) { field(FTVL, DOUBLE) field(NELM, 4) }
                """);

        process("s");
        rig.put("which", "decline").join();
        process("s");

        assertThat(rig.get("out").getArray()).isEqualTo(Array.ofDoubles(2, 4));
        assertThat(rig.number("s")).isEqualTo(5);
    }

    @Test
    void aPutFailsIfAWriteThatItLedToFailsButNotIfAReadBackDoes() {
        rig.database.addDevice("Broken", link -> new Device() {
            @Override
            public void write(Sample value) throws IOException {
                throw new DeviceException(Condition.HWLIMIT, "interlock");
            }
        });
        rig.database.addDevice("Absent", link -> {
            throw new IOException("no crate");
        });
        rig.start("""
                record(mbbo, out) { field(DTYP, Broken) }
                record(ao, before) { field(OUT, "out PP") }
                record(ai, in) { field(DTYP, Broken) }
                record(ao, checked) { field(FLNK, in) }
                record(ao, absent) { field(DTYP, Absent) }
                """);

        for (String name : List.of("out", "before")) {
            assertThat(rig.put(name, 1))
                    .failsWithin(LONG_ENOUGH)
                    .withThrowableThat()
                    .withMessageContaining("the device of out failed: interlock");
        }
        assertThat(rig.alarm("out")).isEqualTo(new Alarm(Severity.INVALID, Condition.HWLIMIT, "interlock"));
        assertThat(rig.put("checked", 1)).succeedsWithin(LONG_ENOUGH);
        assertThatThrownBy(() -> rig.put("absent", 1)).hasMessageContaining("no crate");
    }

    @Test
    void aFailedConnectIsRetriedAndItsRecordAdaptsToTheDevice() {
        var attempts = new AtomicInteger();
        rig.database.addDevice("Adc", link -> {
            if (attempts.incrementAndGet() == 1) {
                throw new IOException("no crate");
            }
            return new Device() {
                @Override
                public void read(Sample into) {
                    into.setInteger(INT, 2048);
                }

                @Override
                public boolean isRaw() {
                    return true;
                }

                @Override
                public Range rawRange() {
                    return new Range(0, 4096);
                }
            };
        });
        rig.start("record(ai, v) { field(DTYP, Adc) field(LINR, LINEAR) field(EGUF, 10) }");
        assertThat(rig.alarm("v")).isEqualTo(new Alarm(Severity.INVALID, Condition.COMM, "no crate"));

        rig.advance(1);

        await().atMost(LONG_ENOUGH).until(() -> rig.number("v.ESLO") != 1);
        process("v");
        assertThat(rig.number("v")).isEqualTo(5);
    }

    @Test
    void aConnectThatHangsHoldsUpNoOtherOfItsKind() {
        var other = new CountDownLatch(1);
        rig.database.addDevice("Meter", link -> {
            if (link.recordName().equals("a")) {
                other.await();
            }
            other.countDown();
            return reading(into -> into.setDouble(1));
        });
        rig.start("record(ai, a) { field(DTYP, Meter) } record(ai, b) { field(DTYP, Meter) }");

        process("b");

        assertThat(rig.alarm("b")).isEqualTo(Alarm.NONE);
    }

    @Test
    void callsThatAreStuckNeitherStarveAnotherNorUseUpItsTime() {
        var entered = new AtomicInteger();
        var never = new CountDownLatch(1);
        rig.database.addDevice("Meter", link -> new Device() {
            @Override
            public void read(Sample into) throws InterruptedException {
                if (!link.recordName().equals("r32")) {
                    entered.incrementAndGet();
                    never.await();
                }
                into.setDouble(7);
            }

            @Override
            public Duration timeout() {
                return Duration.ofMillis(link.recordName().equals("r32") ? 200 : 60_000);
            }
        });
        rig.start(IntStream.rangeClosed(0, 32)
                .mapToObj("record(ai, r%d) { field(DTYP, Meter) }"::formatted)
                .collect(Collectors.joining("\n")));
        List<CompletableFuture<Void>> reads =
                IntStream.rangeClosed(0, 32).mapToObj(i -> rig.process("r" + i)).toList();
        await().atMost(LONG_ENOUGH).until(() -> entered.get() == 32);

        rig.advance(0.25);

        assertThat(reads.get(32)).succeedsWithin(LONG_ENOUGH);
        assertThat(rig.alarm("r32")).isEqualTo(Alarm.NONE);
        assertThat(rig.number("r32")).isEqualTo(7);
    }
}
