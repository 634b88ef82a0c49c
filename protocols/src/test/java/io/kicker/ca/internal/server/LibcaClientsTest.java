package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.ca.shared.Repeater;
import io.kicker.network.Network;
import io.kicker.network.Programs;
import io.kicker.network.shared.Transport;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server against EPICS Base's programs and pyepics. */
@Tag("peers")
class LibcaClientsTest {
    private final PlainPvs source = new PlainPvs();
    private final Network network = Network.isolated();
    private final Server server = Server.builder(source).network(network).start();
    private final Transport repeater = new Transport("repeater", 1);
    private final Programs programs;

    LibcaClientsTest(@TempDir Path folder) throws IOException {
        programs = new Programs(network, folder);
        // Or libca would start a caRepeater that outlives the test.
        Repeater.tryStart(repeater, network).syncUninterruptibly();
    }

    @AfterEach
    void stop() {
        server.close();
        repeater.close();
    }

    @Test
    void caputAndCagetWork() throws Exception {
        programs.run("caput", "-w", "30", "-c", "volts", "4.25");
        programs.run("caput", "-w", "30", "mode", "Auto");
        assertThat(programs.run("caget", "-w", "30", "-t", "volts", "mode", "note")
                        .lines())
                .containsExactly("4.25", "Auto", "idle");
        assertThat(programs.run("caget", "-w", "30", "-d", "DBR_CTRL_DOUBLE", "volts"))
                .containsPattern("Units: +V")
                .containsPattern("Precision: +2")
                .containsPattern("Hi alarm limit: +80")
                .containsPattern("Lo ctrl limit: +2");
    }

    @Test
    void theServerIsANameServer() throws Exception {
        programs.set("EPICS_CA_ADDR_LIST", "");
        programs.set("EPICS_CA_NAME_SERVERS", "127.0.0.1:" + server.caPort());
        assertThat(programs.run("caget", "-w", "30", "-t", "volts")).endsWith("12.5");
    }

    @Test
    void camonitorShowsTheStampAndTheAlarm() throws Exception {
        programs.set("TZ", "UTC");
        Process monitor = programs.start("camonitor", "-w", "30", "volts");
        try {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> programs.output().contains("2024-05-06 07:08:09.123457 12.5"));
            source.volts.raise(Alarm.of(Severity.MINOR, Condition.LOW));
            await().atMost(Duration.ofSeconds(30)).until(() -> programs.output().contains("12.5 LOW MINOR"));
        } finally {
            monitor.destroyForcibly();
        }
    }

    @Test
    void pyepicsMovesALargeArrayAndReadsLabels() throws Exception {
        assertThat(programs.python("""
                import epics, numpy
                ramp = numpy.arange(90000.0)
                epics.caput('trace', ramp, wait=True, connection_timeout=30)
                print(numpy.array_equal(epics.caget('trace', timeout=30), ramp))
                mode = epics.PV('mode', connection_timeout=30)
                print(mode.get_ctrlvars(timeout=30)['enum_strs'])
                """).lines()).endsWith("True", "('Off', 'On', 'Auto')");
    }
}
