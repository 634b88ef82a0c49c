package io.kicker.bench.internal.gather;

import io.kicker.bench.internal.gather.GatherBenchmark.Route;
import io.kicker.bench.internal.result.Estimate;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Figure 4 of the NSLS-II paper: the time of a gather's get and put against its number of members. */
public final class GatherSuite extends Suite {
    private static final String DESCRIPTION = """
            The client reads or writes many ao records through a gather in a second IOC, as in Figure 4 of the \
            NSLS-II paper, and directly in one batch. One operation is one whole get or put. Every value that is \
            read is checked, and what was put is read back after each turn. The gather is Kicker's; the server named \
            is the IOC that holds the records.""";

    private static final double PAPER_MILLIS = 10;
    private static final List<String> TESTS = List.of("get", "put");
    private static final List<Integer> SIZES = List.of(1, 30, 1000, 10_000);
    private static final List<Integer> QUICK_SIZES = List.of(1, 1000, 10_000);

    public GatherSuite() {
        super("gather", "Gather", DESCRIPTION);
        client(LIBRARY_CLIENT);
        TESTS.forEach(test -> plot(test, "Time for one " + test, "members", RowMetric.CALL_TIME));
        tabulate(
                RowMetric.CALL_TIME,
                RowMetric.SERVER_CPU,
                RowMetric.CLIENT_CPU,
                RowMetric.BYTES_RECEIVED,
                RowMetric.SHARE_OF_LIMIT);
    }

    /** The gather service, whose detail is the IOC that holds the members. */
    static MeasuredServer serviceBeside(MeasuredServer ioc, ServerList servers) {
        return new MeasuredServer(ioc.name(), workspace -> {
            RunningServer members = workspace.target(ioc);
            Optional<Network> running = servers.service();
            RunningServer service =
                    running.isPresent() ? RunningServer.at(running.get()) : start(workspace, members.network());
            return service.awaitChannel("gather", Protocol.PVA).withDetail(members);
        });
    }

    private static RunningServer start(Workspace workspace, Network members) throws IOException {
        String writable = BenchDatabase.PREFIX + "*";
        List<String> command =
                workspace.launch().ioc("-S", "--network", members.toString(), "--gather-write", writable);
        // A unicast search reaches only one of the servers on a port, so the service must not share the IOC's.
        String ownPort = Objects.requireNonNull(Network.isolated().variables().get("EPICS_CA_SERVER_PORT"));
        return workspace.start(command, alsoOnLoopback(members).with("EPICS_CAS_SERVER_PORT", ownPort));
    }

    /** A service that reaches a remote IOC still serves only this host. */
    private static Network alsoOnLoopback(Network network) {
        if (network.isLocal()) {
            return network;
        }
        return network.with(
                        "EPICS_PVA_ADDR_LIST",
                        network.variables().getOrDefault("EPICS_PVA_ADDR_LIST", "") + " 127.0.0.1")
                .with("EPICS_CAS_INTF_ADDR_LIST", "127.0.0.1")
                .with("EPICS_CAS_AUTO_BEACON_ADDR_LIST", "NO")
                .with("EPICS_CAS_BEACON_ADDR_LIST", "127.0.0.1")
                .with("EPICS_PVAS_INTF_ADDR_LIST", "127.0.0.1")
                .with("EPICS_PVAS_AUTO_BEACON_ADDR_LIST", "NO")
                .with("EPICS_PVAS_BEACON_ADDR_LIST", "127.0.0.1");
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        // Every service has the same channel, so there is one, for the first IOC.
        MeasuredServer service = serviceBeside(plan.firstIoc(), plan.servers());
        for (String test : TESTS) {
            List<Route> routes = test.equals("get") ? List.of(Route.values()) : List.of(Route.DIRECT, Route.FRESH);
            for (int size : plan.quick() ? QUICK_SIZES : SIZES) {
                Case sized = Case.of(test, GatherBenchmark.class, test).at("members", size);
                for (Protocol protocol : plan.quick() ? List.of(Protocol.CA) : PROTOCOLS) {
                    for (Route route : routes) {
                        Case measured = sized.over(protocol).in(series(route, protocol));
                        plan.add(measured.with("route", route), route == Route.DIRECT ? plan.firstIoc() : service);
                    }
                }
            }
        }
    }

    private static String series(Route route, Protocol protocol) {
        return protocol + (route == Route.FRESH ? " gather" : " " + route.name().toLowerCase(Locale.ROOT));
    }

    @Override
    protected void judge(Findings findings) {
        for (String server : findings.rows().servers()) {
            for (String test : TESTS) {
                for (Protocol protocol : PROTOCOLS) {
                    var thousand = new RowKey(test, series(Route.FRESH, protocol), 1000, server);
                    judgeOne(findings, thousand, thousand.in(series(Route.DIRECT, protocol)));
                }
            }
        }
    }

    private static void judgeOne(Findings findings, RowKey thousand, RowKey direct) {
        String what = "A " + thousand.series() + "'s " + thousand.test();
        Optional<Estimate> published = Optional.of(Estimate.exactly(PAPER_MILLIS));
        findings.ratio(thousand, RowMetric.CALL_TIME, published, "its time over 10 ms")
                .atMost(1, what + " of 1,000 PVs takes under 10 ms");
        findings.ratio(thousand, direct, RowMetric.CALL_TIME, "gather over direct at 1,000 members")
                .atMost(2, what + " takes at most twice as long as a direct one");
        findings.ratio(thousand.at(10_000), thousand, RowMetric.CALL_TIME, "10,000 members over 1,000")
                .atMost(12, what + " grows in proportion to its members");
    }
}
