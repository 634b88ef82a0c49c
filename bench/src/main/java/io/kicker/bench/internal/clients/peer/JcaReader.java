package io.kicker.bench.internal.clients.peer;

import com.cosylab.epics.caj.CAJContext;
import gov.aps.jca.CAException;
import gov.aps.jca.Channel;
import gov.aps.jca.configuration.ConfigurationException;
import gov.aps.jca.configuration.DefaultConfiguration;
import gov.aps.jca.dbr.DBRType;
import gov.aps.jca.dbr.DOUBLE;
import io.kicker.bench.internal.clients.ClientReader;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** JCA: a get with a callback for each channel, and one flush. */
public final class JcaReader implements ClientReader {
    private final CAJContext context = new CAJContext();
    private final List<Channel> channels = new ArrayList<>();

    @Override
    public void connect(Network network, InetSocketAddress server, List<String> names)
            throws CAException, ConfigurationException, InterruptedException, TimeoutException {
        // Or JCA would start a repeater process that outlives the run.
        System.setProperty("CA_DISABLE_REPEATER", "true");
        Map<String, String> variables = network.environment();
        var configuration = new DefaultConfiguration("client");
        configuration.setAttribute("auto_addr_list", "false");
        configuration.setAttribute("addr_list", variables.getOrDefault("EPICS_CA_ADDR_LIST", ""));
        configuration.setAttribute("name_servers", "");
        configuration.setAttribute("server_port", variables.getOrDefault("EPICS_CA_SERVER_PORT", "5064"));
        configuration.setAttribute("repeater_port", variables.getOrDefault("EPICS_CA_REPEATER_PORT", "5065"));
        context.configure(configuration);
        var connected = new CountDownLatch(names.size());
        for (String name : names) {
            channels.add(context.createChannel(name, event -> connected.countDown()));
        }
        flushAndAwait(connected);
    }

    @Override
    public void read(double[] into) throws CAException, InterruptedException, TimeoutException {
        var answered = new CountDownLatch(into.length);
        for (int i = 0; i < into.length; i++) {
            int index = i;
            channels.get(i).get(DBRType.TIME_DOUBLE, 1, event -> {
                if (event.getStatus().isSuccessful()) {
                    into[index] = ((DOUBLE) event.getDBR()).getDoubleValue()[0];
                }
                answered.countDown();
            });
        }
        flushAndAwait(answered);
    }

    private void flushAndAwait(CountDownLatch answers) throws CAException, InterruptedException, TimeoutException {
        context.flushIO();
        if (!answers.await(Harness.TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            throw new TimeoutException("JCA still waits for " + answers.getCount() + " channels");
        }
    }

    @Override
    public void disconnect() throws CAException {
        context.destroy();
    }
}
