package io.kicker.drivers.modbus.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.fault.Fault;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** PLCs that are absent, slow or babbling, and records that cannot work. */
class ModbusFaultsTest {
    private static final String TCP = "modbusInterposeConfig PLC 0 1000 0\n";
    private static final String POLLED = "drvModbusAsynConfigure R PLC 1 3 0 1 0 100 \"\"\n";
    private static final String INPUT =
            "record(longin, in) { field(DTYP, asynInt32) field(INP, \"@asyn(R 0)\") field(SCAN, \"I/O Intr\") }\n";
    private static final String OUTPUT = "record(longout, out) { field(DTYP, asynInt32) field(OUT, \"@asyn(W 0)\") }\n";

    private final PlcRig rig;

    ModbusFaultsTest(@TempDir Path directory) throws IOException {
        rig = new PlcRig(directory, false);
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
    }

    @Test
    void anExplanationNamesThePortThatIsNotConnected() throws IOException {
        rig.start(TCP + POLLED, INPUT);
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.hangUp();

        PlcRig.until(() -> assertThat(rig.ioc().explain("in").orElseThrow().holds())
                .anyMatch(hold -> hold.text().startsWith("waiting for port R, which is not connected")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            asynInt32 | INT64_BE  | ffff ffff 8000 0000 | -2147483648
            asynInt64 | UINT64_BE | 0000 0000 7fff ffff | 2147483647
            asynInt32 | UINT32_BE | ffff ffff 0000 0000 | -1
            asynInt64 | UINT32_BE | ffff ffff 0000 0000 | -1
            asynInt32 | INT64_BE  | 0000 0000 8000 0000 | 0 HWLIMIT INVALID INT64_BE does not fit in 32 bits
            asynInt64 | UINT64_BE | ffff ffff ffff ffff | 0 HWLIMIT INVALID UINT64_BE does not fit in 32 bits""")
    void aWiderIntegerMustFitItsRecord(String dtyp, String type, String registers, String shown) throws IOException {
        rig.start(
                TCP + "drvModbusAsynConfigure R PLC 1 3 0 4 " + type + " 100 \"\"\n", INPUT.replace("asynInt32", dtyp));
        rig.expect("0001 0000 0006 01 03 0000 0004");
        rig.send("0001 0000 000b 01 03 08 " + registers);
        rig.shows("in", shown);
    }

    @Test
    void aWriteIsWholeOrRefusedButMayLoseItsPadding() throws IOException {
        rig.start(TCP + "drvModbusAsynConfigure W PLC 1 16 0 2 0 0 \"\"\n", """
                record(aao, out) { field(DTYP, asynInt32ArrayOut) field(OUT, "@asyn(W 0)") field(FTVL, LONG) field(NELM, 4) }
                record(longout, bits) { field(DTYP, asynUInt32Digital) field(OUT, "@asynMask(W 0 0xfffff)") }
                """);
        assertThat(rig.put("out", Array.ofDoubles(1, 2, 0, 4))).isCompletedExceptionally();
        assertThat(rig.get("out").alarm().message()).isEqualTo("4 elements do not fit in 2");
        assertThat(rig.put("bits", 70_000)).isCompletedExceptionally();
        rig.shows("bits", "70000 HWLIMIT INVALID 70000 does not fit in UINT16");
        assertThat(rig.bytesFromIoc()).isZero();

        var unused = rig.put("out", Array.ofDoubles(1, 2, 0, 0));
        rig.expect("0001 0000 000b 01 10 0000 0002 04 0001 0002");
    }

    @Test
    void aLateReplyIsSkippedAndPollingRecovers() throws IOException {
        rig.start(TCP + POLLED, INPUT);
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.advance(1);
        rig.shows("in", "0 TIMEOUT INVALID PLC: no reply in 1000 ms");

        rig.advance(0.1);
        rig.expect("0002 0000 0006 01 03 0000 0001");
        rig.send("0001 0000 0005 01 03 02 0063");
        rig.send("0002 0000 00");
        rig.shows("in", "0 TIMEOUT INVALID PLC: no reply in 1000 ms");
        rig.send("05 01 03 02 0007");
        rig.shows("in", "7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            485454502f312e3120343030      | R: the reply is not Modbus TCP
            0001 0000 ffff 01 03 02 0007  | R: the reply is not Modbus TCP
            0001 0000 0005 01 04 02 0007  | R: the reply is for function 4
            0001 0000 0004 01 03 02 00    | R: the reply is too short
            0001 0000 0003 01 83 02       | R: exception 2, illegal data address
            0001 0000 0003 01 83 05       | R: exception 5, acknowledge""")
    void babbleIsNamedAndTheNextPollIsGood(String babble, String cause) throws IOException {
        rig.start(TCP + POLLED, INPUT);
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.send(babble);
        rig.shows("in", "0 READ INVALID " + cause);

        rig.send("ffffff");
        rig.advance(0.1);
        rig.expect("0002 0000 0006 01 03 0000 0001");
        rig.send("0002 0000 0005 01 03 02 0007");
        rig.shows("in", "7");
    }

    @Test
    void anotherUnitsReplyIsNotTakenAndEachRequestWaitsForTheWriteDelay() throws IOException {
        rig.start("modbusInterposeConfig PLC 1 1000 20\n" + POLLED, INPUT);
        rig.advance(0.019);
        assertThat(rig.bytesFromIoc()).isZero();
        rig.advance(0.001);
        rig.expect("01 03 0000 0001 840a");
        rig.send("02 03 02 0007 bd86");
        rig.shows("in", "0 READ INVALID R: the reply is from unit 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"02 03 02 0007 bd86", "00 00 00"})
    void anAnswerThatFollowsAStrayFrameOrNoiseIsNotTakenForTheNext(String stray) throws IOException {
        rig.start("modbusInterposeConfig PLC 1 1000 0\nasynSetOption PLC 0 lateReplyTimeout 2\n" + POLLED, INPUT);
        rig.expect("01 03 0000 0001 840a");
        rig.send(stray);
        rig.advance(0.5);
        assertThat(rig.bytesFromIoc()).isEqualTo(8);

        rig.send("01 03 02 0063 f86d");
        rig.advance(0.1);
        rig.expect("01 03 0000 0001 840a");
        rig.send("01 03 02 0007 f986");
        rig.shows("in", "7");
    }

    @Test
    void aUnitWhoseRepliesAreAlwaysDamagedHoldsUpItsLineOnlyOnce() throws IOException {
        rig.start("modbusInterposeConfig PLC 1 5000 0\nasynSetOption PLC 0 lateReplyTimeout 2\n" + POLLED, INPUT);
        for (double untilNextPoll : new double[] {2, 1, 1}) {
            rig.expect("01 03 0000 0001 840a");
            rig.send("01 03 02 0007 0000");
            rig.advance(untilNextPoll);
        }
        rig.expect("01 03 0000 0001 840a");
        rig.shows("in", "0 READ INVALID R: the reply's CRC is wrong");
    }

    @Test
    void aLostWriteFailsItsPutAndIsNotRepeated() throws IOException {
        rig.start(TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 0 \"\"", OUTPUT);
        CompletableFuture<Void> put = rig.put("out", 5);
        rig.expect("0001 0000 0006 01 06 0000 0005");
        rig.hangUp();
        assertThat(put).failsWithin(Duration.ofSeconds(30));
        assertThat(rig.get("out").alarm().condition()).isEqualTo(Condition.COMM);

        put = rig.put("out", 6);
        rig.expect("0002 0000 0006 01 06 0000 0006");
        rig.send("0002 0000 0006 01 06 0000 0006");
        assertThat(put).succeedsWithin(Duration.ofSeconds(30));
        rig.shows("out", "6");
    }

    @Test
    void aLineWithoutAutoConnectIsConnectedAndAfterAFailureConnectedAnew() throws IOException {
        rig.withoutAutoConnect();
        rig.start(TCP + POLLED, INPUT);
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.advance(1);
        rig.shows("in", "0 TIMEOUT INVALID PLC: no reply in 1000 ms");

        rig.advance(0.1);
        rig.expectHangUp();
        rig.expect("0002 0000 0006 01 03 0000 0001");
        rig.send("0002 0000 0005 01 03 02 0007");
        rig.shows("in", "7");
    }

    @Test
    void anOutputTakesItsFirstValueWhenThePlcAnswersUnlessItWasPut() throws IOException {
        rig.start(TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 1 \"\"", OUTPUT + OUTPUT.replace(", out", ", other"));
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.ioc();
        rig.advance(1);
        rig.shows("out", "0 UDF INVALID PLC: no reply in 1000 ms");
        var unused = rig.put("other", 9);
        rig.expect("0002 0000 0006 01 06 0000 0009");
        rig.send("0002 0000 0006 01 06 0000 0009");

        rig.advance(1);
        rig.expect("0003 0000 0006 01 03 0000 0001");
        rig.send("0003 0000 0005 01 03 02 002a");
        rig.shows("out", "42");
        rig.shows("other", "9");
    }

    @Test
    void aPiniOutputWritesThePlcsValueAndNotItsDefault() throws IOException {
        rig.start(TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 1 \"\"", OUTPUT.replace("}", "field(PINI, YES) }"));
        rig.expect("0001 0000 0006 01 03 0000 0001");
        rig.send("0001 0000 0005 01 03 02 002a");
        rig.expect("0002 0000 0006 01 06 0000 002a");
    }

    @Test
    void aPortWithManyRequestsSharesItsLine() throws IOException {
        rig.start(
                TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 0 \"\"\ndrvModbusAsynConfigure V PLC 2 6 0 1 0 0 \"\"",
                OUTPUT
                        + OUTPUT.replace(", out", ", second")
                        + OUTPUT.replace(", out", ", other").replace("(W", "(V"));
        for (String record : List.of("out", "second", "other")) {
            var unused = rig.put(record, 1);
        }
        rig.settle();
        for (String request : List.of("0001 0000 0006 01", "0002 0000 0006 02", "0003 0000 0006 01")) {
            rig.expect(request + "06 0000 0001");
            rig.send(request + "06 0000 0001");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "INT16, 65536",
        "UINT16, -32769",
        "INT16SM, 32768",
        "BCD_UNSIGNED, -1",
        "BCD_SIGNED, 8000",
        "INT32_BE, NaN",
        "FLOAT32_LE, 1e39"
    })
    void aNumberThatDoesNotFitIsNotWritten(String type, double value) throws IOException {
        rig.start(
                TCP + "drvModbusAsynConfigure W PLC 1 16 0 2 " + type + " 0 \"\"",
                "record(ao, out) { field(DTYP, asynFloat64) field(OUT, \"@asyn(W 0)\") }");

        assertThat(rig.put("out", value)).failsWithin(Duration.ofSeconds(30));
        assertThat(rig.get("out").alarm().severity()).isEqualTo(Severity.INVALID);
        assertThat(rig.bytesFromIoc()).isZero();
    }

    @Test
    void aPortThatDoesNotPollTakesAPollDelayAndSendsNothing() throws IOException {
        rig.start(
                TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 0 \"\"",
                "record(ao, delay) { field(DTYP, asynFloat64) field(OUT, \"@asyn(W)POLL_DELAY\") }");

        assertThat(rig.put("delay", 0.1)).succeedsWithin(Duration.ofSeconds(30));
        rig.advance(1);
        rig.shows("delay", "0.1");
        assertThat(rig.bytesFromIoc()).isZero();
    }

    @Test
    void anAsynRecordOnAModbusPortTracesItsLineAndCannotUseIt() throws IOException {
        rig.start(
                TCP + "drvModbusAsynConfigure W PLC 1 6 0 1 0 0 \"\"",
                "record(asyn, upper) { field(PORT, W) }\nrecord(asyn, line) { field(PORT, PLC) }");

        assertThat(rig.put("upper.TMSK", 9)).succeedsWithin(Duration.ofSeconds(30));
        PlcRig.until(() -> assertThat(rig.get("line.TMSK").getLong()).isEqualTo(9));
        assertThat(rig.put("upper.ENBL", 0)).succeedsWithin(Duration.ofSeconds(30));
        assertThat(rig.put("upper.AOUT", "x")).failsWithin(Duration.ofSeconds(30));
        assertThat(rig.get("upper.ENBL").getLong()).isOne();
        assertThat(rig.bytesFromIoc()).isZero();
    }

    @Test
    void aRecordOnAMissingPortIsInvalidAndTheIocStarts() throws IOException {
        rig.start(TCP + "drvModbusAsynConfigure R PLC 1 3 0 126 0 100 \"\"", INPUT);

        rig.shows("in", "0 COMM INVALID there is no port R");
        assertThat(rig.console.toString()).contains("the length is 126, but must be from 1 to 125");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            longin    | asynInt32         | asyn(R, 0x0, 1.5) uint16  |
            longin    | asynInt32         | asyn(Q 0)                 | there is no port Q
            longin    | asynInt32         | R 0                       | expected @asyn(PORT, ADDR, TIMEOUT)
            longin    | asynInt32         | asyn(R 08)                | "08" is not a 32-bit integer
            longin    | asynInt32         | asyn(R 1)                 | the address 1 is outside R, which has 0 to 0
            longin    | asynInt32         | asyn(R 0)INT32_LE         | INT32_LE at 0 is outside R
            longin    | asynInt32         | asyn(R 0)INT24            | Modbus has no data type INT24
            longin    | asynInt32         | asyn(R 0)STRING_LOW       | STRING_LOW does not suit this DTYP
            longin    | asynInt32         | asyn(R 0)READ_HISTOGRAM   | READ_HISTOGRAM does not suit this DTYP
            longin    | asynInt32         | asyn(PLC 0)               | the port PLC has no numbers
            longin    | asynInt32         | asyn(A 0)                 | SCAN is I/O Intr, but the port never reads
            bi        | asynUInt32Digital | asyn(R 0)                 | expected @asynMask
            longout   | asynInt32         | asyn(R 0)                 | R: function 3 does not write
            stringin  | asynOctetWriteRead| asyn(PLC)nothing          | there is no PV nothing""")
    void aCheckJudgesEachRecord(String type, String dtyp, String link, @Nullable String fault) throws IOException {
        String fields = type.endsWith("out") ? "field(OUT, \"@%s\")" : "field(INP, \"@%s\") field(SCAN, \"I/O Intr\")";
        List<Fault> faults = rig.builder(
                        TCP + POLLED + "drvModbusAsynConfigure A PLC 1 3 -1 1 0 0 \"\"\nasynSetTraceMask R 0 9",
                        "record(" + type + ", x) {\n field(DTYP, " + dtyp + ")\n" + fields.formatted(link) + "}")
                .check();

        assertThat(faults).hasSize(fault == null ? 0 : 1).allSatisfy(found -> {
            assertThat(found.cause()).contains(fault);
            assertThat(found.location().line()).isEqualTo(3);
        });
    }
}
