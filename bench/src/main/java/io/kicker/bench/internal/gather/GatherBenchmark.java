package io.kicker.bench.internal.gather;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.pvdata.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How long does it take to read or write many PVs of another IOC through a gather, and how long directly, in one
 * batch? The score counts whole gets or puts. The protocol is that of the members; the gather itself is always
 * reached over pvAccess.
 *
 * <pre>java -jar benchmarks.jar GatherBenchmark -p members=1000 -p route=DIRECT,FRESH</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class GatherBenchmark extends ProtocolHarness {
    private static final Options SUBSCRIBED = Options.DEFAULT.withRequest("record[fresh=false]");

    /** How the client reaches the members. */
    public enum Route {
        DIRECT,
        FRESH,
        SUBSCRIBED
    }

    @Param({"1", "10", "100", "1000", "10000"})
    public int members;

    @Param({"DIRECT", "FRESH", "SUBSCRIBED"})
    public Route route;

    private long stamp = ScalarValues.firstStamp();
    private Batch direct;
    private Pv gather;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return GatherSuite.serviceBeside(super.ownServer(servers), servers);
    }

    @Override
    protected void prepare() {
        RunningServer ioc = target().detail(RunningServer.class).orElse(target());
        if (!ioc.serves(protocol)) {
            throw new Unavailable("the server does not answer over " + protocol);
        }
        List<String> names = RunningServer.over(protocol, BenchDatabase.outputs(members));
        direct = newClient(ioc.network()).batch(names);
        ScalarValues.write(direct, stamp);
        if (route != Route.DIRECT) {
            Client client = newClient();
            String name = BenchDatabase.PREFIX + "gather:" + stamp;
            Pv service = client.pv("pva://gather");
            service.call(Map.of("op", "create", "name", name, "pvs", names, "timeout", TIMEOUT.toSeconds()));
            keep(() -> service.call(Map.of("op", "delete", "name", name)));
            gather = client.pv("pva://" + name);
            gather.connect();
        }
    }

    @Benchmark
    public void get(OperationCount counted) {
        if (route == Route.DIRECT) {
            ScalarValues.read(direct, stamp);
        } else {
            Array values = gather.get(route == Route.FRESH ? Options.DEFAULT : SUBSCRIBED)
                    .asArray();
            WrongReply.check("the number of members", values.length(), members);
            for (int i = 0; i < members; i++) {
                WrongReply.check(gather.name(), values.getDouble(i), ScalarValues.value(stamp, i));
            }
        }
        counted.operations++;
    }

    /** Both routes wait for every member's processing. */
    @Benchmark
    public void put(OperationCount counted) {
        stamp++;
        if (route == Route.DIRECT) {
            ScalarValues.write(direct, stamp);
        } else {
            var values = new double[members];
            Arrays.setAll(values, i -> ScalarValues.value(stamp, i));
            gather.put(values, WRITE_AND_WAIT);
        }
        counted.operations++;
    }

    @Override
    protected void end() {
        ScalarValues.read(direct, stamp);
    }
}
