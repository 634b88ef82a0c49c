package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.Missing;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class WithoutTest {
    @RegisterExtension
    final TypedIoc shell = new TypedIoc();

    @TempDir
    Path directory;

    private Path site(String script) throws IOException {
        Files.writeString(directory.resolve("site.db"), """
                record(ai, snmp) { field(DTYP, "Snmp v2") field(INP, "@host oid") field(VAL, 3) field(SCAN, "I/O Intr") }
                record(ao, valve) { field(DTYP, "Snmp v2") field(OUT, "@host oid") field(DISV, 0) field(FLNK, count) }
                record(aSub, fit) { field(INAM, fitInit) field(SNAM, fit) field(PINI, YES) field(OUTA, "count PP") }
                record(epid, loop) { field(DTYP, "Fast Epid") field(KP, 2) field(SCAN, "1 second") field(FLNK, count) }
                record(ai, mended) { field(DTYP, "Snmp v2") }
                record(ai, mended) { field(DTYP, "Soft Channel") field(INP, 5) field(PINI, YES) }
                record(calc, count) { field(CALC, "VAL+1") }
                record(ai, reader) { field(INP, "fit PP") field(PINI, YES) }
                record(seq, steps) { field(PINI, YES) }
                """);
        return Files.writeString(directory.resolve("st.cmd"), "dbLoadRecords site.db\n" + script);
    }

    @Test
    void whatIsLeftOutIsInvalidAndDrivesNothing() throws IOException {
        Stream.of("Snmp*", "fit*", "epid", "seq", "lua*", "spare").forEach(shell.builder::without);
        Files.writeString(directory.resolve("kept"), "kept");
        String started = shell.startScript(site("""
                luaCmd("$(UNDEFINED)")
                $(ON=)luash a > kept
                afterIocRunning "seq early"
                iocInit
                seq &late
                """));
        assertThat(started).endsWith("""
                This IOC runs without:
                command luaCmd: 1 line is skipped
                command luash: 1 line is skipped
                command seq: 2 lines are skipped
                device support Snmp v2: 2 records are INVALID
                record type epid: 1 record is INVALID
                routine fit: 1 record is INVALID
                routine fitInit: 1 record is INVALID
                --without spare leaves nothing out: it matches nothing that is used and missing""");
        assertThat(directory.resolve("kept")).hasContent("kept");
        shell.type("dbpf valve 1");
        shell.clock.advance(Duration.ofSeconds(20));
        assertThat(shell.type("dbl * 'SEVR AMSG'"))
                .contains(
                        "snmp, \"INVALID\", \"runs without Snmp v2\"",
                        "valve, \"INVALID\", \"runs without Snmp v2\"",
                        "fit, \"INVALID\", \"runs without fit\"",
                        "loop, \"INVALID\", \"runs without epid\"",
                        "mended, \"NO_ALARM\"",
                        "reader, \"INVALID\"",
                        "steps, \"NO_ALARM\"");
        assertThat(shell.type("dbgf count")).isEqualTo("DBF_DOUBLE: 0");
        assertThat(shell.type("dbgf loop.KP")).isEqualTo("DBF_DOUBLE: 2");
        assertThat(shell.type("dbwhy count"))
                .contains("loop, which leads to it, is left out, since the IOC runs without epid");
        assertThat(shell.type("seq typed")).contains("there is no command seq");
    }

    @Test
    void aPutWithCompletionFailsAtOnce() throws IOException {
        shell.builder.without("*");
        shell.startScript(site(""));
        Channel valve = shell.ioc().channels().open("valve", Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE);
        assertThatThrownBy(() -> Objects.requireNonNull(valve)
                        .put(new Sample().setDouble(1), Request.BLOCKING)
                        .toCompletableFuture()
                        .get(30, TimeUnit.SECONDS))
                .hasMessageContaining("runs without Snmp v2");
    }

    @Test
    void autosaveAndAccessRulesStayInForce() throws IOException {
        Files.writeString(directory.resolve("rules.acf"), "ASG(DEFAULT) { RULE(1, READ) }");
        Files.writeString(directory.resolve("a.sav"), "# autosave R5.3\nloop.KP 7\n<END>\n");
        shell.builder.without("*");
        shell.startScript(site("asSetFilename rules.acf\nset_pass0_restoreFile a.sav\niocInit\n"));
        var client = new Caller("ann", InetAddress.getLoopbackAddress(), Protocol.CA);
        Channel count = Objects.requireNonNull(shell.ioc().channels().open("count", client, Channel.Listener.NONE));
        assertThatThrownBy(() -> count.put(new Sample().setDouble(1), Request.DEFAULT)
                        .toCompletableFuture()
                        .join())
                .hasMessageContaining("write");
        assertThat(shell.type("dbgf loop.KP")).isEqualTo("DBF_DOUBLE: 7");
    }

    @Test
    void theErrorSuggestsTheFlag() {
        assertThatThrownBy(() -> shell.startScript(site(""))).hasMessageContaining("--without 'Snmp v2'");
    }

    @Test
    void aCheckFindsEachNameOnceAndTheyStartTheIoc() throws IOException {
        Path script = site("drvSite 1\ndrvSite 2\nsystem 'touch ran'\nafterIocRunning later\niocInit\nseq a\n");
        var missing = new ArrayList<Missing>();
        List<Fault> faults = Ioc.builder().directory(directory).script(script).check(missing::add);
        assertThat(missing)
                .extracting(Missing::name)
                .containsExactly("Snmp v2", "fitInit", "fit", "epid", "drvSite", "later", "seq");
        assertThat(faults).hasSameSizeAs(missing);
        assertThat(directory.resolve("ran")).doesNotExist();
        missing.forEach(each -> shell.builder.without(each.name()));
        assertThat(shell.startScript(script))
                .contains("All initialization complete")
                .doesNotContain("there is no");
    }
}
