package io.kicker.ioc.internal.serving.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class TrappedWritesTest extends RuledIocs {
    @Test
    void trappedWritesAreLoggedOneToALineWithTheirTextQuoted() throws IOException {
        String forger = "x\"\nuser=root";
        Ioc ioc = start("ASG(DEFAULT) { RULE(1,WRITE,TRAPWRITE) } ASG(secret) { RULE(1,WRITE) } ASG(gated)");
        put(open(ioc, "magnet", ANN), 2.5);
        put(open(ioc, "secret", ANN), 1);
        put(open(ioc, "note", caller(forger, "::1")), "a\033[2J\u202e\\");
        put(open(ioc, "wave", ANN), new int[100]);
        assertThatThrownBy(() -> put(open(ioc, "magnet", ANN), "much")).hasMessageContaining("much");
        open(ioc, "both", ANN).process();
        ioc.close();

        String ann = "trapped user=\"ann\" from=10.0.0.1 via=PVA pv=";
        List<String> lines = err.toString()
                .lines()
                .map(line -> line.replaceFirst("^\\d{4}-\\S+Z ", ""))
                .toList();
        assertThat(lines).hasSize(5);
        assertThat(lines.get(0)).isEqualTo(ann + "\"magnet.VAL\" old=1.5 new=2.5");
        assertThat(lines.get(1))
                .isEqualTo("trapped user=\"x\\\"\\u000auser=root\" from=0:0:0:0:0:0:0:1 via=PVA pv=\"note.VAL\""
                        + " old=\"\" new=\"a\\u001b[2J\\u202e\\\\\"");
        assertThat(lines.get(2)).isEqualTo(ann + "\"wave.VAL\" old=[] new=[" + "0,".repeat(16) + "...84 more]");
        assertThat(lines.get(3)).startsWith(ann + "\"magnet.VAL\" old=2.5 new=\"much\" failed=\"");
        assertThat(lines.get(4)).isEqualTo(ann + "\"count.PROC\" action=\"process\"");
    }

    @Test
    void acknowledgementsAreCarriedOutAndLogged() throws IOException {
        Ioc ioc = start(RULES);
        Channel permit = open(ioc, "permit", ANN);
        ioc.shell().execute("dbpf permit 9");
        assertThat(permit.unacknowledged()).isEqualTo(Severity.INVALID);

        assertThatThrownBy(() -> open(ioc, "permit", BOB).setTransientsNeedAcknowledging(false))
                .hasMessage("no write access");
        assertThat(permit.transientsNeedAcknowledging()).isTrue();
        permit.acknowledge(Severity.INVALID);
        permit.setTransientsNeedAcknowledging(false);
        assertThat(permit.unacknowledged()).isEqualTo(Severity.NO_ALARM);
        assertThat(permit.transientsNeedAcknowledging()).isFalse();
        ioc.close();

        assertThat(err.toString().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("ann", "permit.VAL", "acknowledge INVALID"),
                        line -> assertThat(line).contains("ann", "permit.VAL", "set ACKT to NO"));
    }

    @Test
    void aLogThatIsStuckHoldsUpNoWriteAndThenSaysWhatItMissed() throws IOException {
        var unstuck = new CountDownLatch(1);
        var stuck = new PrintWriter(err) {
            @Override
            public void flush() {
                if (err.toString().contains("trapped")) {
                    soon().until(() -> unstuck.getCount() == 0);
                }
            }
        };
        Ioc ioc = keep(unruled()
                .console(new PrintWriter(out), stuck)
                .environment(Map.of("EPICS_KICKER_MAX_OUTPUT_BYTES", "3200"))
                .accessRules(write(RULES))
                .start());
        Channel magnet = open(ioc, "magnet", ANN);
        for (int i = 0; i < 25; i++) {
            put(magnet, i);
        }
        unstuck.countDown();
        ioc.close();

        assertThat(err.toString().lines().filter(line -> line.contains("magnet.VAL")))
                .hasSize(10);
        assertThat(err.toString()).contains("Left out 15 lines, 15 of them trapped writes");
    }

    @Test
    void aWriteThatFailsLaterIsLoggedAgainWithTheCause() throws IOException {
        var answer = new CompletableFuture<Boolean>();
        PvRecord supply = PvRecord.builder(
                        "supply", NormativeTypes.scalar(ScalarType.INT).defaultValue())
                .onProcess(present -> {
                    answer.join();
                    throw new IllegalStateException("tripped");
                })
                .build();
        Ioc ioc = keep(unruled().add(supply).accessRules(write(RULES)).start());
        Channel channel = open(ioc, "supply", ANN);
        var value = new Sample()
                .setStructure(
                        supply.value().with("value", 7),
                        ChangeSet.of(supply.value().type(), "value"));

        var written = channel.put(value, Request.parse("record[block=true]")).toCompletableFuture();
        soon().until(() -> err.toString().contains("supply"));
        String line = err.toString().strip();
        answer.complete(true);
        soon().until(() -> written.isDone() && err.toString().contains("failed="));
        channel.process();
        soon().until(() -> err.toString().lines().count() == 4);

        String failed = " failed=\"processing supply failed: java.lang.IllegalStateException: tripped\"";
        List<String> lines = err.toString().lines().toList();
        assertThat(lines).startsWith(line, line + failed);
        assertThat(lines.get(3)).endsWith("action=\"process\"" + failed);
    }
}
