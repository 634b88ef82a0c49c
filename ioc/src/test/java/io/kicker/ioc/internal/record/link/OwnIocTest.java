package io.kicker.ioc.internal.record.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.fault.LoadException;
import io.kicker.network.Network;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnIocTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static IocBuilder ioc(String database) {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return Ioc.builder()
                .network(Network.isolated())
                .console(nowhere, nowhere)
                .loadText(database);
    }

    @Test
    void deferredWritesReachAStructureTogether() throws IOException {
        PvRecord point = PvRecord.builder("point", Structure.of(Map.of("x", 0.0, "y", 0)))
                .build();
        try (Ioc ioc = ioc("""
                record(ao, x) { field(OUT, {pva: {pv: "point", field: "x", defer: true}}) }
                record(ao, y) { field(OUT, {pva: {pv: "point", field: "y"}}) }
                record(calc, sum) {
                    field(INPA, {pva: {pv: "point", field: "x", proc: "CP", atomic: true}})
                    field(INPB, {pva: {pv: "point", field: "y"}})
                    field(CALC, "A+B")
                }
                record(ai, astray) { field(INP, {pva: {pv: "point", field: "z", proc: "CP", atomic: true}}) }
                """).add(point).start();
                Client client = Client.builder(ioc.network()).timeout(PATIENCE).build()) {
            client.put("x", 1.5);
            assertThat(client.get("point").structure().getDouble("x")).isZero();
            client.put("y", 2.9);
            await().atMost(PATIENCE).until(() -> client.get("sum").asDouble() == 3.5);
            assertThat(client.get("astray").alarm().message()).isEqualTo("INP finds no value");

            ioc.remove("point");
            await().atMost(PATIENCE).until(() -> client.get("sum").severity() == Severity.INVALID);
            ioc.add(point);
            await().atMost(PATIENCE).until(() -> client.get("sum").severity() == Severity.NO_ALARM);
        }
    }

    @Test
    void recordsThatFeedEachOtherForEverLeaveTheIocServing() throws IOException {
        try (Ioc ioc = ioc("""
                record(calcout, spin) {
                    field(INPA, "spin CP") field(INPB, "spin CP") field(CALC, "VAL+1") field(OUT, "spin.PROC CA")
                }
                """).start();
                Client client = Client.builder(ioc.network()).timeout(PATIENCE).build()) {
            double before = client.get("spin").asDouble();
            await().atMost(PATIENCE).until(() -> client.get("spin").asDouble() > before + 10_000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INP  | {pav: "x"}                      | there is no link of type pav
            INP  | {pva: 1}                        | takes a PV's name
            INP  | {pva: "x", calc: {}}            | one key
            INP  | {calc: {args: [1]}}             | needs an expr
            INP  | {calc: {expr: "A", unit: "m"}}  | has no unit
            INP  | {calc: {expr: "A", args: ["x"]}} | takes numbers and JSON links
            INP  | {state: 1}                      | the name of a state
            FLNK | {calc: {expr: "1"}}             | cannot be a forward link
            """)
    void aFaultyJsonLinkStopsTheLoadAndSaysWhy(String field, String link, String cause) {
        assertThatThrownBy(() -> ioc("record(ai, r) { field(" + field + ", " + link + ") }")
                        .start())
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aRefusedWriteIsCountedAndAlarmsARecordThatWaitsForIt() throws IOException {
        try (Ioc ioc = ioc("""
                record(ao, locked) { field(DISP, 1) }
                record(ao, ca) { field(DTYP, "Async Soft Channel") field(OUT, "locked CA") }
                record(ao, pva) { field(DTYP, "Async Soft Channel") field(OUT, {pva: "locked"}) }
                record(ao, plain) { field(OUT, "locked CA") }
                record(ao, lost) { field(OUT, "nowhere") }
                """).start();
                Client client = Client.builder(ioc.network()).timeout(PATIENCE).build()) {
            for (String name : List.of("ca", "pva", "lost")) {
                assertThat(client.putGet("ca://" + name, 1).alarm().condition())
                        .as(name)
                        .isEqualTo(Condition.LINK);
            }
            assertThat(client.putGet("plain", 1).severity()).isEqualTo(Severity.NO_ALARM);
            assertThat(ioc.status().refusedLinkWrites()).isEqualTo(3);
            assertThat(ioc.status().droppedLinkWrites()).isOne();
            client.put("locked.DISP", 0);
            assertThat(client.putGet("ca", 2).severity()).isEqualTo(Severity.NO_ALARM);
        }
    }
}
