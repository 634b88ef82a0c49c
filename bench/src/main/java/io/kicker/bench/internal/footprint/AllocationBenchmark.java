package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarLoad;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many bytes does Kicker's server allocate for a scalar get, put or update? The server runs in this JVM, where
 * JMH's GC profiler sees it, and the client allocates nothing. {@code gc.alloc.rate.norm} is for a whole batch.
 *
 * <pre>java -jar benchmarks.jar AllocationBenchmark -prof gc</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class AllocationBenchmark extends ProtocolHarness {
    /** What is done to each record. */
    public enum Operation {
        GET,
        PUT,
        /** A put, and the update that it sends to one subscriber. */
        UPDATE
    }

    @Param
    public Operation operation;

    @Param({"1", "1000"})
    public int channels;

    private ScalarLoad load;

    static MeasuredServer inThisJvm() {
        return new MeasuredServer(ServerList.KICKER, workspace -> {
            Network network = Network.isolated();
            workspace.keep(Ioc.builder()
                    .network(network)
                    .loadText(BenchDatabase.text())
                    .start());
            return RunningServer.at(network);
        });
    }

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return inThisJvm();
    }

    @Override
    protected boolean countsAllocation() {
        return true;
    }

    @Override
    protected void prepare() throws IOException {
        load = load(protocol, channels, operation == Operation.UPDATE ? 1 : 0);
    }

    @Benchmark
    public void serve(OperationCount counted) throws IOException {
        if (operation == Operation.GET) {
            load.get();
        } else {
            load.put();
        }
        counted.operations += channels;
    }

    @Override
    protected void end() throws IOException {
        load.get();
    }
}
