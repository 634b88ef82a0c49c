package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.driver.CaSearch;
import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.channel.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;

/** The last record of an IOC that is starting, over Channel Access. */
final class LastRecord implements Closeable {
    private final LoadClient load;
    private double value;

    /** Waits until the IOC answers for it. */
    LastRecord(RunningServer ioc, int records) throws IOException {
        String name = BenchDatabase.numbered(records - 1);
        int port = Integer.parseInt(
                Objects.requireNonNull(ioc.network().variables().get("EPICS_CA_SERVER_PORT")));
        InetSocketAddress server = CaSearch.await(name, port, RunningServer.CHILD_START, ioc::checkAlive);
        load = LoadClient.open(Protocol.CA, server, List.of(name), LoadClient.RequestKind.READ, Harness.TIMEOUT);
    }

    double read() throws IOException {
        load.exchange((channel, got) -> value = got.at(0));
        return value;
    }

    @Override
    public void close() throws IOException {
        load.close();
    }
}
