package io.kicker.ioc.internal.record.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A type that has run many steps has them inlined, which must change nothing but the speed. */
class BusyTypesTest {
    private static final List<String> TYPES = List.of("ao", "calc", "calcout", "longin");
    private static final List<String> WATCHED = List.of("set", "count", "sum", "sum.B", "late", "out", "off");

    /** It has a loop over links, branches, delays, a simulation, a disabled record and a type of over one block. */
    private static final String DATABASE = """
            record(ao, set) { field(OUT, "sum.A PP") field(HIGH, 5) field(HSV, MINOR) field(FLNK, off) }
            record(calc, count) { field(CALC, "VAL+1") }
            record(calc, sum) { field(INPB, "count PP") field(INPD, "count PP") field(CALC, "A+B+D") field(FLNK, late) }
            record(calcout, late) {
                field(INPA, sum) field(CALC, A) field(ODLY, 1) field(OOPT, "On Change") field(OUT, "out PP")
            }
            record(ao, out) { field(SIML, "set.OVAL") field(SDLY, 0.5) field(SIMS, MAJOR) }
            record(longin, off) { field(SDIS, set) field(DISV, 7) field(DISS, MINOR) field(INP, "count PP") }
            record(ao, busy:ao) {}
            record(calc, busy:calc) {}
            record(calcout, busy:calcout) {}
            record(longin, busy:longin) {}
            """;

    @Test
    void inlinedStepsDoWhatSingleStepsDo() {
        try (Rig idle = new Rig().start(DATABASE);
                Rig busy = new Rig().start(DATABASE)) {
            for (String type : TYPES) {
                assertThat(postsInlined(idle, "busy:" + type)).as(type).isFalse();
                for (int i = 0; i < 200_000; i++) {
                    busy.process("busy:" + type).join();
                }
                await(type).pollInSameThread().until(() -> postsInlined(busy, "busy:" + type));
            }
            assertThat(play(busy)).isEqualTo(play(idle)).contains("done false", "done true", "off DISABLE");
        }
    }

    private static boolean postsInlined(Rig rig, String name) {
        var inlined = new AtomicBoolean();
        var stack = StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES);
        rig.put(name + ".MDEL", -1).join();
        var subscription = rig.channel(name)
                .monitor(
                        Events.VALUE,
                        Request.DEFAULT,
                        update -> inlined.set(stack.walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().contains("InlinedSteps")))));
        rig.process(name).join();
        subscription.close();
        return inlined.get();
    }

    private static List<String> play(Rig rig) {
        var seen = new ArrayList<String>();
        for (String name : WATCHED) {
            rig.channel(name).monitor(Events.ALL, Request.DEFAULT, update -> {
                seen.add(name + " " + update.value());
                seen.add(name + " " + update.alarm().condition());
            });
        }
        for (double value : new double[] {0, 1, 7, 0}) {
            CompletableFuture<Void> done = rig.put("set", value);
            for (int tick = 0; tick < 5; tick++) {
                seen.add("done " + done.isDone());
                rig.advance(0.4);
            }
        }
        return seen;
    }
}
