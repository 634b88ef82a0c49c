package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.Program;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerFailure;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Connection;
import io.kicker.client.Options;
import io.kicker.client.Result;
import io.kicker.client.Traffic;
import io.kicker.network.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A JMH benchmark of a server in another process. Under {@code kicker bench} it is handed a running server for each
 * turn; under JMH alone it starts one for each trial. A benchmark method checks what it gets, and throws if it is
 * wrong.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public abstract class Harness extends JmhDefaults {
    /** How long a server may take over one batch before it counts as hung. */
    public static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** Asks every server for the same fields as Channel Access sends: value, alarm and time. */
    public static final Options READ = Options.DEFAULT.withRequest("field(value,alarm,timeStamp)");

    public static final Options WRITE_AND_WAIT = Options.DEFAULT.withCompletion();

    /** {@code kicker}, a command that takes softIoc's flags, or {@code @HOST} for an IOC that is running. */
    @Param(ServerList.KICKER)
    public String server;

    private final List<Supplier<Traffic>> clients = new ArrayList<>();
    private final List<LoadClient> spinning = new ArrayList<>();
    private TrialContext trial;
    private boolean alone;
    private List<ProcessHandle> processes;
    private UsageMeter meter;

    /** Connects, and brings the records to a known state. */
    protected void prepare() throws Exception {}

    /** Called before each iteration. */
    protected void begin() throws Exception {}

    /** Called after each iteration, off the clock: the place for last checks and for {@link #note}. */
    protected void end() throws Exception {}

    /** JMH's GC profiler also counts what fixtures allocate. If this is true there is no meter, and closing is put off. */
    protected boolean countsAllocation() {
        return false;
    }

    /** What to start when JMH runs this harness alone. */
    protected MeasuredServer ownServer(ServerList servers) {
        List<MeasuredServer> iocs = servers.iocs();
        return iocs.get(iocs.size() - 1);
    }

    @Setup(Level.Trial)
    public final void setUpTrial() throws Exception {
        alone = TrialContext.offered().isEmpty();
        trial = alone ? startOwnServer() : TrialContext.offered().orElseThrow();
        processes = target().processes();
        try {
            prepare();
        } catch (Exception e) {
            trial.close();
            throw e;
        }
    }

    private TrialContext startOwnServer() throws IOException {
        var servers = new ServerList(System.getenv());
        if (server.startsWith("@")) {
            servers.addRemote("remote", server.substring(1));
        } else if (!server.equals(ServerList.KICKER)) {
            servers.addCommand("other", server);
        }
        var workspace = new Workspace(servers.launch());
        Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
        var own = new TrialContext(workspace.target(ownServer(servers)));
        own.keep(workspace);
        return own;
    }

    @Setup(Level.Iteration)
    public final void setUpIteration() throws Exception {
        if (!countsAllocation()) {
            meter = new UsageMeter(
                    processes,
                    clients,
                    () -> spinning.stream().mapToLong(LoadClient::spunNanos).sum());
        }
        begin();
    }

    @TearDown(Level.Iteration)
    public final void tearDownIteration() throws Exception {
        if (!countsAllocation()) {
            trial.record(meter.stop());
        }
        end();
    }

    @TearDown(Level.Trial)
    public final void tearDownTrial() {
        if (!countsAllocation()) {
            trial.close();
        } else if (alone) {
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(trial::close);
        }
    }

    protected final RunningServer target() {
        return trial.target();
    }

    /** What the harness is to start by itself; see {@link MeasuredServer#unstarted}. */
    protected final Program program() {
        return target().detail(Program.class)
                .filter(program -> !program.command().isEmpty())
                .orElseThrow(() -> new Unavailable("this test must start the server, so it cannot use a remote one"));
    }

    /** Closes something when the trial ends, however it ends. */
    protected final <T extends AutoCloseable> T keep(T resource) {
        return trial.keep(resource);
    }

    /** A new client of the server, whose traffic is counted. */
    protected final Client newClient() {
        return newClient(target().network());
    }

    protected final Client newClient(Network network) {
        Client client = keep(Client.builder(network).timeout(TIMEOUT).build());
        clients.add(client::traffic);
        return client;
    }

    /** Connects to all the PVs over one protocol. */
    protected final Batch connect(Client client, Protocol protocol, List<String> names) {
        require(protocol);
        Batch batch = client.batch(RunningServer.over(protocol, names));
        batch.connect().forEach(Result::check);
        return batch;
    }

    /** Where the server takes connections. */
    protected final Connection locate(Protocol protocol) {
        return target().address(protocol, () -> {
            try (Client client =
                    Client.builder(target().network()).timeout(TIMEOUT).build()) {
                return connect(client, protocol, List.of(BenchDatabase.MARKER))
                        .connection(0)
                        .orElseThrow(() -> new ServerFailure("the server closed the connection"));
            }
        });
    }

    /** A {@link LoadClient} whose traffic is counted. It spins if the server has another core. */
    protected final LoadClient loadClient(Connection where, List<String> records, LoadClient.RequestKind kind)
            throws IOException {
        LoadClient opened = keep(LoadClient.open(where.protocol(), where.server(), records, kind, TIMEOUT));
        count(opened::traffic);
        if (target().placement().isPinned()) {
            opened.spin();
            spinning.add(opened);
        }
        return opened;
    }

    /** Adds a running total to the traffic that is counted. */
    protected final void count(Supplier<Traffic> traffic) {
        clients.add(traffic);
    }

    /** A load on so many ao records, with so many subscribers to them all. */
    protected final ScalarLoad load(Protocol protocol, int records, int subscribers) throws IOException {
        Connection where = locate(protocol);
        List<String> names = BenchDatabase.outputs(records);
        return new ScalarLoad(names, subscribers, kind -> loadClient(where, names, kind));
    }

    /** Skips the case if the server lacks this protocol. */
    protected final void require(Protocol protocol) {
        if (!target().serves(protocol)) {
            throw new Unavailable("the server does not answer over " + protocol);
        }
    }

    /** Adds a figure of this iteration to its row. Under JMH alone it is printed in front of the score. */
    protected final void note(RowMetric metric, double value) {
        trial.note(metric, value);
        if (alone) {
            System.out.print("[" + metric.label() + " " + NumberText.of(value) + "] ");
        }
    }
}
