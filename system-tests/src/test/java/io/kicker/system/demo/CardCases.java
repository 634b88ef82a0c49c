package io.kicker.system.demo;

import static io.kicker.system.demo.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a card shows of a PV. */
abstract class CardCases extends ConsoleCases {
    private static final String VALUES = "#cards .card > p > .value";
    private static final String MAJOR = "#c2201b";
    private static final String MINOR = "#8a5a00";

    private final Canvas top;

    CardCases(Browser browser) {
        super(browser);
        top = new Canvas(browser, 0);
    }

    @Test
    void largeNumbersKeepTheirDigitsAndLimitsHaveTheirSeveritysColour() {
        start("""
                record(ai, rf) {
                    field(VAL, 499680019.6) field(PINI, YES)
                    field(HIGH, 499680022) field(HSV, MAJOR) field(LOLO, 499680017) field(LLSV, MINOR)
                }
                """);
        add("times", NormativeTypes.tableOf(Map.of("t", Array.ofDoubles(1767072596.123456, 1767072597.5))));
        open("records?pv=rf&pv=times");
        browser.awaitTexts(VALUES, "499680019.6", "2 rows");
        browser.awaitTexts(".fitted td", "1767072596.123456", "1767072597.5");
        eventually(() -> assertThat(top.texts()).contains("499680018", "499680020", "499680022"));
        eventually(() ->
                assertThat(top.colouredTexts()).contains("HIGH 499680022 in " + MAJOR, "LOLO 499680017 in " + MINOR));
        browser.point(".u-over", 0);
        browser.awaitTexts(".pointed", texts -> assertThat(texts.get(0)).startsWith("499680019.6 at "));
        browser.photograph("frequency");
        browser.click(".fields summary");
        browser.awaitTexts(
                ".fields td",
                cells ->
                        assertThat(cells).containsSequence("HIGH", "499680022").containsSequence("VAL", "499680019.6"));
    }

    @Test
    void aPressureStepsAndAnEnumHasTheNamesOfItsStates() {
        start("""
                record(ai, vacuum) { field(VAL, 2e-11) field(PREC, 2) field(EGU, mbar) field(PINI, YES) }
                record(bi, valve) { field(ZNAM, Shut) field(ONAM, Open) field(VAL, 1) field(PINI, YES) }
                """);
        open("records?pv=vacuum&pv=valve");
        eventually(() -> assertThat(top.lineColumns()).isNotEmpty());
        put("vacuum", 4e-11);
        browser.awaitTexts(VALUES, "4.00e-11", "Open");
        eventually(() -> assertThat(top.texts()).contains("2e-11", "3e-11", "4e-11"));
        assertThat(top.lineRows()).hasSizeGreaterThan(80);
        assertThat(new Canvas(browser, 1).texts()).contains("Shut", "Open");
        assertThat(browser.texts(".hint")).containsOnly("Drag across to zoom");
        browser.photograph("pressure");
    }

    @Test
    void aWaveformsAxisFollowsItsValues() {
        start("record(waveform, orbit) { field(FTVL, DOUBLE) field(NELM, 3) field(SCAN, \".1 second\") }");
        put("orbit", "'[-0.4, 0, 0.4]'");
        open("records?pv=orbit");
        eventually(() -> assertThat(top.texts()).contains("-0.4", "0.4"));
        put("orbit", "'[-40, 0, 40]'");
        eventually(() -> assertThat(top.texts()).contains("-40", "40").doesNotContain("-0.4"));
    }

    @Test
    void aValueWithoutAPrecisionIsNotRounded() {
        start("record(ai, plain) { field(VAL, 1.5) }");
        add(
                "structured",
                NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue().with("value", 1.5));
        open("records?pv=structured&pv=plain");
        browser.awaitTexts(VALUES, "1.5", "1.5");
        browser.awaitTexts("#table .value", "1.5", "1.5");
    }

    @Test
    void aHeldValueStaysInTheTrendAndAGapFollowsIt() {
        start("record(ai, level) { field(VAL, 3) field(PINI, YES) }");
        open("records?pv=level");
        eventually(() -> assertThat(top.lineColumns()).hasSizeGreaterThan(40));
        stopTheIoc();
        top.texts();
        List<Integer> line = top.lineColumns();
        assertThat(line).hasSizeGreaterThan(20);
        top.texts();
        top.texts();
        assertThat(top.lineColumns()).isNotEmpty().isSubsetOf(line);
    }

    @Test
    void fieldsThatAreNeverPostedAreLive() {
        String link = "a:name:that:is:too:long:for:a:string:of:forty.VAL";
        start("record(ai, level) { field(VAL, 3) field(PINI, YES) field(SIOL, \"%s\") }".formatted(link));
        open("records?pv=level");
        browser.click(".fields summary");
        browser.awaitTexts(
                ".fields td",
                cells -> assertThat(cells).containsSequence("MLST", "3").anyMatch(cell -> cell.startsWith(link)));
        put("level", 4.5);
        browser.awaitTexts(
                ".fields td",
                cells -> assertThat(cells)
                        .containsSequence("LALM", "4.5")
                        .containsSequence("MLST", "4.5")
                        .containsSequence("ALST", "4.5"));
    }

    @Test
    void aWideTableIsReadableAndOneWithoutLabelsHasHeadings() {
        start("");
        var columns = new LinkedHashMap<String, Array>();
        for (int i = 0; i < 16; i++) {
            columns.put("column" + i, Array.ofDoubles(1234.5678 + i, -1e-9));
        }
        add("wide", NormativeTypes.tableOf(columns).with("labels", List.of()));
        open("records?pv=wide");
        browser.awaitTexts(".fitted th", columns.keySet().toArray(String[]::new));
        assertThat(browser.texts(".fitted td")).hasSize(32).startsWith("1234.5678");
        assertThat(browser.isAnyCut(".fitted :is(th, td)")).isFalse();
        browser.photograph("table");
    }

    @Test
    void anImageIsShownAsAnImage() {
        start("");
        Structure image = NormativeTypes.ndArray()
                .defaultValue()
                .with("value", Array.wrap(ScalarType.SHORT, new short[] {100, 100, 1100, 300, 100, 100}))
                .with("dimension", List.of(Map.of("size", 3), Map.of("size", 2)));
        var camera = add("camera", image);
        open("records?pv=camera");
        browser.awaitTexts(VALUES, "3 × 2 pixels");
        browser.awaitTexts(".legend", "Levels from 100 to 1100");
        assertThat(top.pixel(2, 0)).containsExactly(255, 255, 255);
        assertThat(top.pixel(0, 1)).containsExactly(51, 51, 51);
        browser.photograph("image");
        camera.update(
                before -> before.with("dimension", List.of(Map.of("size", 3), Map.of("size", 2), Map.of("size", 1))));
        eventually(() -> assertThat(top.pixel(0, 0)).containsExactly(0, 0, 255));
    }

    @Test
    void aCardExplainsItsRecordAndItsGraphIsLiveAndOpensOthers() {
        start("""
                record(ai, flow) { field(VAL, 1) field(HIHI, 8) field(HHSV, MAJOR) field(PINI, YES) field(FLNK, sum) }
                record(ao, trim) { field(OUT, "sum.B") }
                record(bi, lock) { field(VAL, 0) }
                record(calc, sum) { field(INPA, "flow MS") field(CALC, "A+B") field(SDIS, lock) }
                record(ai, "FACILITY:COOLING:LOOP-1:DISPLAY") { field(INP, "sum CP") }
                """);
        put("flow", 9);
        open("records?pv=sum");
        browser.awaitTexts(".causes li", "sum.INPA <- flow NPP MS passes on the alarm of flow: MAJOR HIHI");
        browser.awaitTexts(".processors li", "flow.FLNK -> sum (flow, by PINI YES)");
        browser.awaitTexts(".node bdi", "lock", "flow", "trim", "sum", "FACILITY:COOLING:LOOP-1:DISPLAY");
        assertThat(browser.texts(".graph path")).hasSize(4);
        browser.awaitTexts(".node[data-severity=MAJOR] .value", "9", "9");
        put("lock", 1);
        put("flow", 10);
        browser.awaitTexts(
                ".node[data-severity=MAJOR] .value",
                values -> assertThat(values).startsWith("10"));
        browser.awaitTexts(".holds li", "disabled by lock, which is 1 as DISV is");
        browser.photograph("explanation");
        browser.click(".node[data-severity=MAJOR]");
        browser.awaitTexts("#cards h2", "flow", "sum");
        browser.awaitTexts(".card:first-child .causes li", "VAL 10 has reached HIHI 8");
    }
}
