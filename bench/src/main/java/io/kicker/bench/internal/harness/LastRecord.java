package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.channel.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/** The last record of an IOC that is starting, over Channel Access. */
public final class LastRecord implements Closeable {
    private final LoadClient load;
    private double value;

    /** Waits until the IOC answers for it. */
    public LastRecord(RunningServer ioc, int records) throws IOException {
        String name = BenchDatabase.numbered(records - 1);
        InetSocketAddress server = ioc.awaitCa(name);
        load = LoadClient.open(Protocol.CA, server, List.of(name), LoadClient.RequestKind.READ, Harness.TIMEOUT);
    }

    /** See {@link LoadClient#spin}. */
    public void spin() {
        load.spin();
    }

    public double read() throws IOException {
        load.exchange((channel, got) -> value = got.at(0));
        return value;
    }

    @Override
    public void close() throws IOException {
        load.close();
    }
}
