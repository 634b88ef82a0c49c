package io.kicker.ca.internal.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.cosylab.epics.caj.CAJContext;
import gov.aps.jca.CAException;
import gov.aps.jca.CAStatus;
import gov.aps.jca.Channel;
import gov.aps.jca.TimeoutException;
import gov.aps.jca.configuration.ConfigurationException;
import gov.aps.jca.configuration.DefaultConfiguration;
import gov.aps.jca.dbr.CTRL;
import gov.aps.jca.dbr.DBR;
import gov.aps.jca.dbr.DBRType;
import gov.aps.jca.dbr.DOUBLE;
import gov.aps.jca.dbr.GR;
import gov.aps.jca.dbr.LABELS;
import gov.aps.jca.dbr.STRING;
import gov.aps.jca.dbr.STS;
import gov.aps.jca.dbr.TIME;
import io.kicker.channel.Rights;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.TimeStamps;
import io.kicker.server.Server;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The server as an independent client sees it. */
class JcaClientTest {
    private static final int PATIENCE = 30;

    private final PlainPvs source = new PlainPvs();
    private final Server server;
    private final CAJContext client;

    JcaClientTest() throws IOException, ConfigurationException {
        Network network = Network.isolated();
        server = Server.builder(source).network(network).start();
        // Or JCA would start a repeater process that outlives the test.
        System.setProperty("CA_DISABLE_REPEATER", "true");
        var configuration = new DefaultConfiguration("client");
        configuration.setAttribute("addr_list", "127.0.0.1");
        configuration.setAttribute("auto_addr_list", "false");
        configuration.setAttribute("name_servers", "");
        configuration.setAttribute("server_port", network.variables().get("EPICS_CA_SERVER_PORT"));
        configuration.setAttribute("repeater_port", network.variables().get("EPICS_CA_REPEATER_PORT"));
        configuration.setAttribute("max_array_bytes", "1000000");
        client = new CAJContext();
        client.configure(configuration);
    }

    @AfterEach
    void close() throws CAException {
        client.destroy();
        server.close();
    }

    @Test
    void everyTypeOfANumberHasTheLayoutThatJcaExpects() throws Exception {
        source.volts.raise(Alarm.of(Severity.MAJOR, Condition.HIHI));
        Channel volts = connect("volts");
        for (int code = 0; code < 35; code++) {
            DBR read = get(volts, DBRType.forValue(code), 1);
            Object value = Array.get(read.getValue(), 0);
            String expected = switch (code % 7) {
                case 0 -> "12.50";
                case 2, 6 -> "12.5";
                default -> "12";
            };
            assertThat(value).as("type %d", code).hasToString(expected);
            if (code >= 7) {
                assertThat(((STS) read).getSeverity().getValue()).isEqualTo(2);
                assertThat(((STS) read).getStatus().getValue()).isEqualTo(3);
            }
            if (code / 7 == 2) {
                assertThat(((TIME) read).getTimeStamp().secPastEpoch())
                        .isEqualTo(PlainPvs.STAMP.getEpochSecond() - TimeStamps.EPICS_EPOCH.getEpochSecond());
                assertThat(((TIME) read).getTimeStamp().nsec()).isEqualTo(PlainPvs.STAMP.getNano());
            }
            if (code >= 21 && code % 7 != 0 && code % 7 != 3) {
                checkLimits((GR) read, code >= 28);
            }
        }
    }

    private static void checkLimits(GR read, boolean control) {
        assertThat(read.getUnits()).isEqualTo("V");
        assertThat(Stream.of(
                        read.getLowerDispLimit(),
                        read.getLowerAlarmLimit(),
                        read.getLowerWarningLimit(),
                        read.getUpperWarningLimit(),
                        read.getUpperAlarmLimit(),
                        read.getUpperDispLimit()))
                .extracting(Number::intValue)
                .containsExactly(1, 3, 4, 70, 80, 100);
        if (control) {
            assertThat(((CTRL) read).getLowerCtrlLimit().intValue()).isEqualTo(2);
            assertThat(((CTRL) read).getUpperCtrlLimit().intValue()).isEqualTo(90);
        }
    }

    @Test
    void anEnumIsWrittenByItsLabel() throws Exception {
        Channel mode = connect("mode");
        assertThat(mode.getFieldType()).isEqualTo(DBRType.ENUM);
        mode.put("Auto");
        assertThat(((STRING) get(mode, DBRType.STRING, 1)).getStringValue()).containsExactly("Auto");
        assertThat(((LABELS) get(mode, DBRType.LABELS_ENUM, 1)).getLabels()).containsExactly("Off", "On", "Auto");
    }

    @Test
    void aLargeArrayMakesTheRoundTrip() throws Exception {
        Channel trace = connect("trace");
        double[] ramp = IntStream.range(0, PlainPvs.CAPACITY).asDoubleStream().toArray();
        var written = new CompletableFuture<CAStatus>();
        trace.put(ramp, event -> written.complete(event.getStatus()));
        client.flushIO();
        assertThat(written.get(PATIENCE, SECONDS)).isEqualTo(CAStatus.NORMAL);
        assertThat(((DOUBLE) get(trace, DBRType.TIME_DOUBLE, ramp.length)).getDoubleValue())
                .isEqualTo(ramp);
    }

    @Test
    void aMonitorFollowsTheValue() throws Exception {
        Channel volts = connect("volts");
        var updates = new LinkedBlockingQueue<Double>();
        volts.addMonitor(
                DBRType.TIME_DOUBLE,
                1,
                Events.VALUE,
                event -> updates.add(((DOUBLE) event.getDBR()).getDoubleValue()[0]));
        volts.put(3.0);
        client.flushIO();
        assertThat(updates.poll(PATIENCE, SECONDS)).isEqualTo(12.5);
        assertThat(updates.poll(PATIENCE, SECONDS)).isEqualTo(3.0);
    }

    @Test
    void theClientHearsOfChangedRightsAndOfARemovedChannel() throws Exception {
        Channel volts = connect("volts");
        assertThat(volts.getWriteAccess()).isTrue();
        source.volts.grant(Rights.READ);
        await().atMost(PATIENCE, SECONDS).until(() -> volts.getReadAccess() && !volts.getWriteAccess());

        var disconnected = new CompletableFuture<Boolean>();
        volts.addConnectionListener(event -> {
            if (!event.isConnected()) {
                disconnected.complete(true);
            }
        });
        source.volts.listeners.get(0).removed();
        assertThat(disconnected.get(PATIENCE, SECONDS)).isTrue();
    }

    private Channel connect(String name) throws CAException, TimeoutException {
        Channel channel = client.createChannel(name);
        client.pendIO(PATIENCE);
        return channel;
    }

    private DBR get(Channel channel, DBRType type, int count) throws Exception {
        var read = new CompletableFuture<DBR>();
        channel.get(type, count, event -> read.complete(event.getDBR()));
        client.flushIO();
        return read.get(PATIENCE, SECONDS);
    }
}
