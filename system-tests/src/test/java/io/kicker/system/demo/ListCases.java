package io.kicker.system.demo;

import static io.kicker.system.demo.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.PvRecord;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The lists, their search box, and how they open cards. */
abstract class ListCases extends ConsoleCases {
    private static final String HOT =
            "record(ai, hot#) { field(VAL, 9) field(HIGH, 5) field(HSV, MINOR) field(PINI, YES) }";

    ListCases(Browser browser) {
        super(browser);
    }

    @Test
    void anEmptyPageIsNoAllClear() {
        start(times(102, HOT));
        open("alarms?from=100");
        browser.awaitTexts(NAMES, "hot100", "hot101");
        IntStream.range(41, 102).forEach(n -> put("hot" + n, 0));
        browser.awaitTexts("#range", "1 to 41 of 41");
        browser.search("cold");
        browser.awaitTexts("#note", "No alarm matches.");
        IntStream.range(0, 41).forEach(n -> put("hot" + n, 0));
        browser.search(Keys.BACK_SPACE);
        browser.awaitTexts("#note", "No record is in alarm.");

        ioc.client().get("ca://hot0");
        open("clients?from=100");
        browser.awaitTexts("#range", "1 to 1 of 1");
        browser.search("nobody");
        browser.awaitTexts("#note", "No client matches.");
    }

    @Test
    void aStructuredPvInAlarmIsListedByItsSeverity() {
        start(times(1, HOT));
        PvRecord pump = add("pump", NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue());
        add("calm", pump.value());
        pump.update(value -> value.with("alarm", new Alarm(Severity.MAJOR, Condition.SOFT, "stalled").toStructure()));
        open("alarms");
        browser.awaitTexts(NAMES, "pump", "hot0");
        browser.awaitTexts("#table .badge", "MAJOR stalled", "MINOR HIGH");
    }

    @Test
    void nothingLooksLiveOnceTheIocHasStopped() {
        start(times(2, HOT));
        add("table", NormativeTypes.tableOf(Map.of("x", Array.ofDoubles(1, 2))));
        ioc.client().get("ca://hot0");
        open("clients?pv=table&pv=hot0");
        browser.click(NAMES);
        browser.click(".fields:not([hidden]) summary");
        List<String> parts = List.of("#table td", "#client td", ".fitted td", ".fields td", ".causes li", "#facts");
        eventually(() -> assertThat(parts).allMatch(part -> browser.opacity(part) == 1));
        stopTheIoc();
        assertThat(parts).allMatch(part -> browser.opacity(part) < 0.5);
        assertThat(browser.texts(NAMES)).hasSize(1);

        browser.search("nobody");
        browser.awaitTexts("#note", "The IOC does not answer. Trying again…");
        assertThat(browser.texts(NAMES)).isEmpty();
        assertThat(browser.texts("#range")).containsExactly("");
    }

    @Test
    void enterWaitsForTheListOfWhatWasTyped() {
        start(times(12, HOT));
        open("records");
        browser.awaitTexts("#range", "1 to 12 of 12");
        browser.press("hot7", Keys.ENTER, Keys.ENTER);
        browser.awaitTexts("#cards h2", "hot7");
        browser.press("/hot1", Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        browser.awaitTexts("#cards h2", "hot10", "hot7");
    }

    @Test
    void aDoubleClickOpensOneCardInSightAndLongNamesAreWhole() {
        String stem = "FACILITY:STORAGE-RING:CELL-01:GIRDER-2:POWER-SUPPLY:CURRENT";
        start(times(4, HOT) + times(2, "record(ai, " + stem + "#) {}"));
        open("records?pv=hot0&pv=hot1&pv=hot2");
        browser.awaitTexts(".causes li", causes -> assertThat(causes).hasSize(3));
        assertThat(browser.isAnyCut(NAMES)).isFalse();
        browser.run("document.querySelector('aside').scrollTop = 10000");
        assertThat(browser.isInSight("#cards h2")).isFalse();
        browser.point("#table tbody tr:nth-child(4) button", 0);
        browser.doubleClick();
        browser.awaitTexts("#cards h2", "hot3", "hot0", "hot1", "hot2");
        assertThat(browser.isInSight("#cards h2")).isTrue();
        browser.click("#table tbody tr:nth-child(3) button");
        assertThat(browser.isInSight("#cards .card:last-child h2")).isTrue();
    }

    @Test
    void theFinderNamesSlipsKeepsToASizeAndMatchesItsOwnExample(@TempDir Path folder) {
        start(
                times(120, "record(ai, bpm#) { info(finder:elemType, BPM) info(finder:sEnd, #) }"),
                builder -> builder.service(
                        "finder",
                        Map.of("store", List.of(folder.resolve("items.db").toString()))));
        eventually(() -> {
            open("finder?q=~from=119");
            browser.awaitTexts("#note, #range", texts -> assertThat(texts).anyMatch(text -> !text.isEmpty()));
            assertThat(browser.texts(NAMES)).hasSize(1);
        });
        Map.of("elemTyp=BPM", "elemType", "sort=sEnd", "~sort=sEnd", "elemType:BPM", "elemType=BPM")
                .forEach((slip, meant) -> {
                    browser.search(slip);
                    browser.awaitTexts(
                            "#note.failed",
                            notes -> assertThat(notes)
                                    .singleElement()
                                    .asString()
                                    .containsPattern("did you mean '?" + meant + "'?\\?"));
                });
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("400"));
        browser.search("~size=5 ~from=2 ~sort=sEnd sEnd>=10");
        browser.awaitTexts(NAMES, "bpm12", "bpm13", "bpm14", "bpm15", "bpm16");
        browser.search("~size=103");
        browser.awaitTexts("#range", "1 to 100");
        browser.click("#next");
        browser.awaitTexts("#range", "101 to 103 of 103");

        for (String list : List.of("finder", "records")) {
            browser.click("nav [data-view=" + list + "]");
            browser.awaitTexts("#range", "1 to 100");
            String hint = (String) browser.run("return document.getElementById('search').placeholder");
            String example = hint.replaceFirst(".* such as (\\S+),.*", "$1");
            browser.search(example + Keys.ENTER);
            eventually(() -> assertThat(browser.focused().getText()).as(hint).startsWith("bpm"));
        }
    }

    @Test
    void aPortShowsItsStateAndItsExchanges(@TempDir Path folder) throws IOException {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path script = Files.writeString(
                    folder.resolve("st.cmd"),
                    "drvAsynIPPortConfigure L0 127.0.0.1:" + server.getLocalPort() + "\nasynWaitConnect L0 60\n");
            start("record(asyn, talk) { field(PORT, L0) field(TMOD, Write) }", builder -> builder.script(script));
            try (Socket instrument = server.accept()) {
                put("talk.AOUT", "'" + MARKUP + "'");
                assertThat(instrument.getInputStream().readNBytes(MARKUP.length()))
                        .asString()
                        .isEqualTo(MARKUP);
                open("ports");
                browser.awaitTexts("#table .value", "connected");
                browser.click(NAMES);
                browser.awaitTexts("#port td", cells -> assertThat(cells).containsSequence("talk", "sent", MARKUP));
            }
        }
        browser.awaitTexts("#table [data-severity=INVALID]", "disconnected");
        browser.photograph("ports");
    }
}
