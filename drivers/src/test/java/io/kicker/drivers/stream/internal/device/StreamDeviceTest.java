package io.kicker.drivers.stream.internal.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Kicker does beyond the real module. */
class StreamDeviceTest {
    private static final String READING = """
            protocol get { out "T?"; in "T=%f K"; }
            record ai r get
            """;

    private final Path directory;
    private final Scenario scenario;

    StreamDeviceTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        scenario = new Scenario(directory);
    }

    @AfterEach
    void close() throws IOException {
        scenario.close();
    }

    @Test
    void aMismatchSaysWhatWasSentAndWhereTheReplyDiffers() throws IOException {
        scenario.play(READING + """
                start
                put r.PROC 1
                sends T?\\n
                reply T=OVER\\n
                holds r STAT=CALC; AMSG=byte 2 is not a number (%f)
                """);
        assertThat(scenario.ioc().run("streamReportRecord r"))
                .contains("sent \"T?\"; expected a number (\"%f\") at byte 2, after \"T=\", but found \"OVER\"")
                .contains("p.proto:2:23");
    }

    @Test
    void dbwhyNamesThePortThatARecordWaitsFor() throws IOException {
        scenario.play("""
                protocol get { ReplyTimeout = 60000; out "T?"; in "%f"; }
                record ai r get
                record ai idle get
                start
                put r.PROC 1
                sends T?\\n
                """);
        assertThat(scenario.ioc().run("dbwhy r")).contains("active, waiting for port L0\n");
        assertThat(scenario.ioc().run("dbwhy idle")).doesNotContain("port L0");

        scenario.ioc().run("asynEnable L0 0 0");
        ShellIoc.awaitThat(() -> assertThat(scenario.ioc().run("dbwhy idle")).contains("port L0, which is disabled"));
    }

    @Test
    void aLateReplyIsNotTakenForTheNext() throws IOException {
        scenario.play("""
                protocol hasty { ReplyTimeout = 20; out "A?"; in "%d"; }
                protocol get { out "B?"; in "%d"; }
                script asynSetOption L0 0 lateReplyTimeout 20
                record longin a hasty
                record longin b get
                start
                put a.PROC 1
                sends A?\\n
                holds a STAT=TIMEOUT; AMSG=L0: no reply in 20 ms
                put b.PROC 1
                reply 1\\n
                sends B?\\n
                reply 2\\n
                holds b VAL=2; SEVR=NO_ALARM
                """);
    }

    @Test
    void aReplyInDoubtThatDoesNotMatchFailsAtOnceAndTheTrueOneIsTakenByNone() throws IOException {
        scenario.play("""
                protocol hasty { ReplyTimeout = 20; out "A?"; in "A=%d"; }
                protocol get { ReplyTimeout = 60000; out "B?"; in "B=%d"; }
                script asynSetOption L0 0 lateReplyTimeout 0.5
                record longin a hasty
                record longin b get
                record longin c get
                start
                put a.PROC 1
                sends A?\\n
                holds a STAT=TIMEOUT
                put b.PROC 1
                sends B?\\n
                reply A=1\\n
                holds b STAT=CALC
                put c.PROC 1
                reply B=2\\n
                sends B?\\n
                reply B=3\\n
                holds c VAL=3; SEVR=NO_ALARM
                """);
    }

    @Test
    void anAnswerThatFollowsNewsIsNotTakenForTheNext() throws IOException {
        scenario.play("""
                protocol get { ReplyTimeout = 60000; out "?"; in "%d"; }
                record longin a get FLNK=b
                record longin b get
                start
                put a.PROC 1
                sends ?\\n
                reply ALERT\\n
                holds a STAT=CALC
                reply 1\\n
                sends ?\\n
                reply 2\\n
                holds b VAL=2; SEVR=NO_ALARM
                """);
    }

    @Test
    void aReplyWithNoEndIsBounded() throws IOException {
        scenario.play(READING + """
                env EPICS_KICKER_MAX_PORT_INPUT_BYTES 100
                script asynSetOption L0 0 lateReplyTimeout 0
                start
                put r.PROC 1
                sends T?\\n
                """);
        scenario.instrument().getOutputStream().write(new byte[101]);
        scenario.play("""
                holds r SEVR=INVALID; STAT=READ
                put r.PROC 1
                sends T?\\n
                reply T=4 K\\n
                holds r VAL=4; SEVR=NO_ALARM
                """);
    }

    @Test
    void noListenerTakesTheRestOfInputThatHadNoEnd() throws IOException {
        scenario.play("""
                env EPICS_KICKER_MAX_PORT_INPUT_BYTES 10
                script asynOctetSetInputEos L0 0 "\\n"
                protocol hear { in "%s"; }
                record stringin stream hear SCAN="I/O Intr" FLNK=streams
                record stringin octet - DTYP=asynOctetRead INP="@asyn(L0 0)" SCAN="I/O Intr" FLNK=octets
                record calc streams - CALC=VAL+1
                record calc octets - CALC=VAL+1
                start
                reply much_too_long
                holds streams VAL=1
                holds octets VAL=1
                holds stream STAT=READ
                holds octet STAT=READ
                reply rest\\nwhole\\n
                holds stream VAL=whole; SEVR=NO_ALARM
                holds octet VAL=whole; SEVR=NO_ALARM
                holds streams VAL=2
                holds octets VAL=2
                """);
    }

    @Test
    void recordsFollowAnInstrumentThatRestarts() throws IOException {
        scenario.play("""
                protocol set { out "S %d"; @init { out "S?"; in "S=%d"; } }
                protocol hear { in "E=%d"; }
                record longout w set
                record longin r hear SCAN="I/O Intr"
                start
                sends S?\\n
                reply S=1\\n
                holds w VAL=1
                hangup
                holds r SEVR=INVALID; STAT=COMM
                reconnects
                sends S?\\n
                reply S=2\\nE=3\\n
                holds w VAL=2; SEVR=NO_ALARM
                holds r VAL=3; SEVR=NO_ALARM
                """);
    }

    @Test
    void aProtocolForInterruptsCanAnswer() throws IOException {
        scenario.play("""
                protocol alert { in "ALERT %s"; out "SEEN"; }
                record stringin r alert SCAN="I/O Intr"
                start
                reply ALERT hot\\n
                sends SEEN\\n
                holds r VAL=hot; SEVR=NO_ALARM
                """);
    }

    @Test
    void aLostConnectionIsNoMismatch() throws IOException {
        scenario.play(READING + """
                start
                put r.PROC 1
                sends T?\\n
                hangup
                holds r SEVR=INVALID; STAT=COMM
                """);
    }

    @Test
    void anOutputWritesBackTheCountsThatItStartedFrom() throws IOException {
        scenario.play("""
                protocol set { out "%d"; @init { out "?"; in "%d"; } }
                record ao w set LINR=SLOPE ESLO=0.5
                start
                sends ?\\n
                reply 9\\n
                holds w VAL=4.5; RVAL=9
                put w.PROC 1
                sends 9\\n
                """);
    }

    @Test
    void anArrayOutlastsAReplyWithNoElement() throws IOException {
        scenario.play("""
                protocol get { Separator = ","; out "?"; in "%d"; }
                record waveform r get FTVL=LONG NELM=4
                start
                put r.PROC 1
                sends ?\\n
                reply 1,2\\n
                holds r VAL=1 2
                put r.PROC 1
                sends ?\\n
                reply none\\n
                holds r VAL=1 2; STAT=CALC
                """);
    }

    @Test
    void aReloadMendsAndBreaksRecords() throws IOException {
        scenario.play(READING + """
                record ai later other
                start
                holds later SEVR=INVALID; STAT=UDF
                """);
        assertThat(scenario.ioc().get("later.AMSG")).startsWith("there is no protocol other");

        Files.writeString(directory.resolve("p.proto"), "other { out 'O?'; in '%f'; Terminator = LF; }");
        assertThat(scenario.ioc().run("streamReload")).contains("later: Protocol reloaded", "r: there is no protocol");
        ShellIoc.awaitThat(
                () -> assertThat(scenario.ioc().run("streamReportRecord later")).contains("protocol at"));
        scenario.play("""
                put r.PROC 1
                holds r SEVR=INVALID; STAT=UDF
                put later.PROC 1
                sends O?\\n
                reply 5\\n
                holds later VAL=5; SEVR=NO_ALARM
                """);
    }

    @Test
    void protocolFilesAreFoundAlongThePath() throws IOException {
        Path first = Files.createDirectory(directory.resolve("first"));
        Files.writeString(first.resolve("p.proto"), "get { out 'first'; }");
        scenario.play(READING + """
                script epicsEnvSet STREAM_PROTOCOL_PATH none:first:.
                start
                put r.PROC 1
                sends first
                """);
    }

    @Test
    void limitsAreTheIocsOwn() throws IOException {
        scenario.play("""
                protocol set { out "%s"; }
                script epicsEnvSet EPICS_KICKER_MAX_STREAM_MESSAGE_BYTES 3
                record stringout w set
                start
                put w four
                holds w SEVR=INVALID; STAT=CALC
                put w two
                sends two\\n
                """);
    }

    @Test
    void textInExecStaysOneArgument() throws IOException {
        scenario.play("""
                protocol copy { out "?"; in "%#s"; exec "dbpf copy %s"; }
                record stringin r copy
                record stringout copy -
                start
                put r.PROC 1
                sends ?\\n
                reply a $(B) > c\\n
                holds r SEVR=NO_ALARM
                holds copy VAL=a $(B) > c
                """);
        assertThat(directory.resolve("c")).doesNotExist();
    }

    @Test
    void aValueCannotChooseTheCommandOrAScript() throws IOException {
        Files.writeString(directory.resolve("more.cmd"), "dbpf other 1");
        scenario.play("""
                protocol any { exec "%s"; }
                protocol load { exec "iocshLoad %s"; }
                record stringout a any
                record stringout b load
                record longout other -
                start
                put a dbl
                holds a SEVR=INVALID
                put b more.cmd
                holds b SEVR=INVALID; STAT=UDF
                holds other VAL=0
                """);
        assertThat(scenario.ioc().get("a.AMSG")).startsWith("a value cannot name the command");
        assertThat(scenario.ioc().get("b.AMSG")).startsWith("exec failed");
    }
}
