package io.kicker.services.console.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.ioc.Ioc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplanationReportTest {
    private static final String RULES = "ASG(DEFAULT) { RULE(1, READ) } ASG(VAULT) { %s }";
    private static final String DATABASE = """
            record(ai, secretScan) { field(ASG, VAULT) field(SCAN, "10 second") field(FLNK, middle) }
            record(bi, secretLock) { field(ASG, VAULT) field(VAL, 1) }
            record(ao, secretWriter) { field(ASG, VAULT) field(OUT, "shown.A PP MS") field(HIGH, 1) field(HSV, MAJOR) }
            record(ai, secretReader) { field(ASG, VAULT) field(INP, shown) alias(otherName) }
            record(ai, middle) { field(SDIS, secretLock) field(FLNK, shown) }
            record(calc, shown) { field(CALC, A) field(INPB, middle) }
            """;

    private static JsonNode explain(Ioc ioc, String name) throws Exception {
        return Web.of(ioc).json("console/api/explanation?q=" + name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RULE(1, NONE)", "RULE(0, READ)"})
    void nothingIsToldOfARecordWhoseSettingsAreBarred(String rule, @TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("rules.acf"), RULES.formatted(rule));
        try (Ioc ioc = Web.ioc(Map.of()).loadText(DATABASE).accessRules(file).start()) {
            ioc.shell().execute("dbpf secretWriter 2");
            JsonNode why = explain(ioc, "shown");
            assertThat(why.toString()).doesNotContain("secret", "disabled", "10 second");
            assertThat(why.get("processedBy").findValuesAsText("text")).containsExactly("middle");
            assertThat(why.get("guarded").asBoolean()).isTrue();
            for (String name : new String[] {"secretReader", "secretReader.VAL", "otherName", "absent", ""}) {
                assertThat(explain(ioc, name)).as(name).isEmpty();
            }

            Files.writeString(file, RULES.formatted("RULE(1, READ)"));
            ioc.reloadAccessRules();
            assertThat(explain(ioc, "shown").toString())
                    .contains(
                            "after secretScan", "disabled by secretLock", "alarm of secretWriter", "secretReader.INP");
        }
    }

    @Test
    void aRecordThatWaitsForAPutIsNotHeldBack() throws Exception {
        String database = "record(ao, set) { field(FLNK, read) } record(ai, read) {}";
        try (Ioc ioc = Web.ioc(Map.of()).loadText(database).start()) {
            assertThat(explain(ioc, "set").at("/processedBy/facts/0/text").asText())
                    .startsWith("puts alone");
            JsonNode why = explain(ioc, "read");
            assertThat(why.get("processedBy").findValuesAsText("other")).containsExactly("set");
            assertThat(why.get("holds").get("facts")).isEmpty();
        }
    }

    @Test
    void aLongListIsCutAndSaysSo() throws Exception {
        var database = new StringBuilder("record(ai, clock) {}");
        for (int i = 0; i < 51; i++) {
            database.append("record(ai, reader").append(i).append(") { field(INP, clock) }");
        }
        try (Ioc ioc = Web.ioc(Map.of()).loadText(database.toString()).start()) {
            JsonNode feeds = explain(ioc, "clock").get("feeds");
            assertThat(feeds.get("facts")).hasSize(50);
            assertThat(feeds.get("more").asBoolean()).isTrue();
        }
    }
}
