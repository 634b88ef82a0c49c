package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.service.RecordExplanation;
import io.kicker.ioc.service.RecordExplanation.Item;
import io.kicker.ioc.service.RecordExplanation.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExplanationTest {
    @RegisterExtension
    final TypedIoc shell = new TypedIoc();

    private RecordExplanation why(String name) {
        return shell.ioc().explain(name).orElseThrow();
    }

    @Test
    void theShellPrintsTheWayFromAScan() throws IOException {
        shell.start("""
                record(bi, enable) { field(VAL, 0) }
                record(calc, tick) { field(SCAN, "1 second") field(CALC, 12) field(FLNK, set) field(SDIS, enable) }
                record(ao, set) { field(DOL, tick) field(OMSL, closed_loop) field(OUT, "level PP") }
                record(ao, quiet) { field(OUT, level.HOPR) }
                record(ai, level) { field(HIHI, 10) field(HHSV, MAJOR) alias(other) }
                record(ai, copy) { field(INP, "level MS") }
                """);
        shell.clock.advance(Duration.ofMillis(1500));
        shell.type("dbpf enable 1");
        assertThat(shell.type("dbwhy other.VAL")).isEqualTo("""
                level (ai)
                Processed by set.OUT -> level PP NMS (set, after tick, by SCAN 1 second)
                Inputs set.OUT -> level PP NMS
                quiet.OUT -> level.HOPR NPP NMS (does not process it)
                Feeds copy.INP <- level NPP MS
                Last ran 2030-01-01T00:00:01Z, 0.5 s ago
                Held by tick, which leads to it, is disabled by enable, which is 1 as DISV is
                Alarm MAJOR HIHI
                VAL 12 has reached HIHI 10""");
        assertThat(shell.type("dbwhy copy")).contains("Last ran never", "Held by nothing in this IOC processes it");
        shell.type("dbtr copy");
        assertThat(why("copy").alarmCauses()).extracting(Item::other).containsExactly("level");
        assertThat(shell.ioc().explain("none")).isEmpty();
    }

    @Test
    void followsEventsAndEveryKindOfLink() throws IOException {
        shell.start("""
                record(event, post) { field(VAL, 7) field(PINI, YES) }
                record(calc, waiter) { field(SCAN, Event) field(EVNT, "7.0") field(INPA, "pulled PP") field(CALC, A) }
                record(ai, pulled) {}
                record(ai, follower) { field(INP, {pva: {pv: "waiter", proc: "CP"}}) }
                record(ai, remote) { field(INP, "elsewhere CP") }
                record(bo, button) { field(OUT, waiter.PROC) field(FLNK, waiter) }
                record(calc, ping) { field(FLNK, pong) }
                record(calc, pong) { field(FLNK, ping) }
                """);
        assertThat(why("waiter").processedBy()).extracting(Item::other).containsExactly("post", "button");
        assertThat(why("waiter").holds())
                .extracting(Item::text)
                .containsExactly("button.FLNK -> waiter does nothing, since SCAN is not Passive");
        assertThat(why("post").feeds()).extracting(Item::other).containsExactly("waiter");
        assertThat(why("pulled").processedBy())
                .extracting(Item::text)
                .containsExactly("waiter.INPA <- pulled PP NMS (waiter, after post, by PINI YES)");
        assertThat(why("follower").processedBy()).extracting(Item::other).containsExactly("waiter");
        assertThat(why("remote").holds())
                .containsExactly(
                        new Item(Kind.DISCONNECTED, "elsewhere", "remote.INP <- elsewhere CP NMS is not connected"));
        assertThat(why("ping").holds()).extracting(Item::kind).containsExactly(Kind.NEVER);
        shell.type("iocPause");
        assertThat(why("post").holds()).extracting(Item::kind).containsExactly(Kind.SCAN);
    }

    @Test
    void anActiveRecordSaysWhatItWaitsFor() throws IOException {
        var answer = new CompletableFuture<Void>();
        shell.builder.device("meter", link -> new Device() {
            @Override
            public CompletionStage<?> startRead(Sample into) {
                return answer;
            }

            @Override
            public Optional<String> waitingFor() {
                return answer.isDone() ? Optional.empty() : Optional.of("port L0");
            }

            @Override
            public boolean neverBlocks() {
                return true;
            }
        });
        shell.start("""
                record(ai, volts) { field(DTYP, meter) field(INP, "@L0") field(PINI, YES) }
                record(calcout, late) { field(ODLY, 5) field(PINI, YES) }
                record(sub, empty) { field(PINI, YES) }
                """);
        assertThat(why("volts").holds()).containsExactly(new Item(Kind.ACTIVE, "", "active, waiting for port L0"));
        assertThat(shell.type("dbwhy late")).contains("active, waiting for a delay to end");
        assertThat(shell.type("dbwhy empty")).contains("a routine to be named in SNAM");
        answer.completeExceptionally(new IOException("no reply"));
        assertThat(why("volts").holds()).isEmpty();
        assertThat(why("volts").alarmCauses()).extracting(Item::text).containsExactly("its device says: no reply");
    }

    @Test
    void aCheckWarnsOfInputsThatAreNeverRead() throws IOException {
        List<Fault> faults = shell.builder.loadText("""
                record(ao, set) { field(DOL, forgotten) field(FLNK, after) field(SDIS, after) }
                record(calc, after) { field(INPA, "pulled PP") field(CALC, A) }
                record(ai, pulled) { field(INP, set) }
                record(ai, follows) { field(INP, {calc: {expr: "A", args: [{pva: {pv: "set", proc: "CP"}}]}}) }
                record(ai, forgotten) { field(INP, set) field(FLNK, next) }
                record(ai, next) { field(INP, forgotten) field(FLNK, forgotten) }
                record(ai, soft) { field(INP, set) field(SCAN, "I/O Intr") }
                record(stringin, device) { field(DTYP, getenv) field(INP, "@HOME") }
                record(ao, loop) { field(DOL, set) field(OMSL, closed_loop) }
                """).check();
        assertThat(faults)
                .extracting(
                        fault -> fault.location().line() + " " + fault.cause().split(" only ", 2)[0])
                .containsExactly(
                        "5 forgotten reads its INP",
                        "6 next reads its INP",
                        "7 soft reads its INP",
                        "8 device reads its INP",
                        "9 loop reads its DOL");
    }
}
