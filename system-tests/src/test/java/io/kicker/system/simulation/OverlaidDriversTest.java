package io.kicker.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kicker.pvdata.Severity;
import io.kicker.testing.TestIoc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same overlay gives the same readings, whichever driver an input has. */
@SuppressWarnings("NullAway.Init") // JUnit sets the folder, and each test starts the IOC
class OverlaidDriversTest {
    private static final String SCRIPT = """
            drvAsynIPPortConfigure L0 127.0.0.1:1
            drvAsynIPPortConfigure PLC 127.0.0.1:2 0 0 1
            modbusInterposeConfig PLC 0 2000 0
            drvModbusAsynConfigure SENSORS PLC 1 4 0 2 UINT16 100 ""
            """;

    private static final String PROTOCOLS = """
            Terminator = CR LF;
            set { out "T %f"; }
            paired { out "T?"; in "%f"; }
            real { out "K?"; in "%f"; }
            counts { out "N?"; in "%d"; }
            started { out "S %d"; @init { out "S?"; in "S=%d"; } }
            unasked { in "P=%f"; }
            """;

    @TempDir
    Path folder;

    private TestIoc ioc;

    private void start(String dtyp, String address, String scan, String keys) throws IOException {
        start(dtyp, address, scan, keys, "");
    }

    private void start(String dtyp, String address, String scan, String keys, String more) throws IOException {
        Files.writeString(folder.resolve("a.proto"), PROTOCOLS);
        Path script = Files.writeString(folder.resolve("st.cmd"), SCRIPT);
        ioc = TestIoc.of("""
                        record(ao, other) { field(DTYP, stream) field(OUT, "@a.proto set L0") }
                        record(ao, set) {}
                        record(ai, in) { field(DTYP, %s) field(INP, "%s") field(SCAN, "%s") field(LINR, SLOPE) field(ESLO, 0.5) }
                        """.formatted(dtyp, address, scan) + more)
                .with(builder -> builder.directory(folder).script(script))
                .withOverlay("record(\"*\", in) { info(sim:VAL, {" + keys + "}) }")
                .start();
    }

    private double after(int seconds) {
        ioc.advance(Duration.ofSeconds(seconds));
        assertThat(ioc.get("in").severity()).as("%s", ioc.get("in").alarm()).isEqualTo(Severity.NO_ALARM);
        return ioc.get("in").asDouble();
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    @ParameterizedTest
    @CsvSource({
        "stream, @a.proto real L0, 1 second, L0",
        "stream, @a.proto paired L0, 1 second, L0",
        "stream, @a.proto counts L0, 1 second, L0",
        "stream, @a.proto unasked L0, I/O Intr, L0",
        "stream, @a.proto real L0, I/O Intr, L0",
        "asynInt32, @asyn(SENSORS 0), 1 second, PLC",
        "asynInt32, @asyn(SENSORS 0), I/O Intr, PLC"
    })
    void aReadingFollowsWithALagUnlessItsPortIsDead(String dtyp, String address, String scan, String port)
            throws IOException {
        start(dtyp, address, scan, "follow: \"set\", expr: \"2*A\", lag: 1");
        ioc.put("other", 77);
        ioc.put("set", 50);
        assertThat(after(3)).isCloseTo(100 * (1 - Math.exp(-3)), within(10.0)).isLessThan(99);
        assertThat(after(13)).isEqualTo(100);

        ioc.put("SIM:" + port + ":FAULT", "Dead");
        ioc.put("set", 10);
        ioc.advance(Duration.ofSeconds(16));
        assertThat(ioc.get("in").severity()).isEqualTo(Severity.INVALID);
        assertThat(ioc.get("in").asDouble()).isGreaterThan(90);
        ioc.put("SIM:" + port + ":FAULT", "None");
        assertThat(after(3)).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({
        "stream, @a.proto real L0, 1 second",
        "stream, @a.proto paired L0, 1 second",
        "stream, @a.proto counts L0, 1 second",
        "stream, @a.proto counts L0, Passive",
        "stream, @a.proto unasked L0, I/O Intr",
        "asynInt32, @asyn(SENSORS 0), Passive",
        "asynInt32, @asyn(SENSORS 0), I/O Intr",
        "site, @7, I/O Intr"
    })
    void aFirstValueStays(String dtyp, String address, String scan) throws IOException {
        start(dtyp, address, scan, "first: 21.5");
        assertThat(after(2)).isEqualTo(21.5);
    }

    /** The start waits for the other record's {@code @init}, and meanwhile the instrument speaks to the listener. */
    @ParameterizedTest
    @ValueSource(strings = {"unasked", "real", "counts"})
    void aFirstValueStaysIfTheInstrumentSpeaksBeforeTheRecordsStart(String protocol) throws IOException {
        String waitedFor = "record(longout, late) { field(DTYP, stream) field(OUT, \"@a.proto started L0\") }";
        start("stream", "@a.proto " + protocol + " L0", "I/O Intr", "first: 21.5", waitedFor);
        assertThat(after(2)).isEqualTo(21.5);
    }
}
