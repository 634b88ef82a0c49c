package io.kicker.bench.internal.legacy;

import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.ProtocolHarness;
import io.kicker.bench.internal.harness.ScalarValues;
import io.kicker.bench.internal.legacy.TrafficPattern.Flow;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.client.Client;
import io.kicker.ioc.time.SystemClock;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.Profile;
import io.kicker.network.Network;
import io.kicker.proxy.shared.Proxy;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many replies a second do some users get from a server behind a link model? The model runs in a proxy in this
 * process. The users run by themselves, and a call waits for as many batches as there are users; {@code :operations} counts
 * replies per second of the wall's clock.
 *
 * <pre>java -jar benchmarks.jar LinkBenchmark -p link=fnp -p users=8</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class LinkBenchmark extends ProtocolHarness {
    /** In place of a link's name: straight to the server. */
    static final String PLAIN = "none";

    @Param("vsystem")
    public String link;

    /** The remaining parameters are those of {@link TrafficPattern}. */
    @Param("EXCHANGE")
    public String flow;

    @Param("4")
    public int users;

    @Param("1")
    public int batch;

    @Param("100")
    public int bytes;

    @Param("0")
    public double think;

    @Param("1")
    public double speed;

    private final Semaphore finished = new Semaphore(0);
    private volatile @Nullable Throwable failure;
    private SystemClock clock;
    private double[] contents;
    private double predicted = Double.NaN;
    private long started;
    private long replies;
    private double seconds;

    @Override
    protected void prepare() throws IOException, InterruptedException {
        clock = keep(new SystemClock(speed));
        if (link.equals(PLAIN)) {
            start(connectUsers(target().network()));
            return;
        }
        Profile profile = new Catalog().resolve(link);
        // A new seed for each trial, or the rounds would agree better than they should.
        long seed = ThreadLocalRandom.current().nextLong();
        var paced = keep(new PacedLink(profile, clock, seed, speed * PacedLink.NOTABLE_LAG_SECONDS));
        var wire = new SwitchedWire(paced);
        List<TrafficClient> all = connectUsers(through(wire));
        if (Flow.valueOf(flow) == Flow.EXCHANGE) {
            predicted = predict(profile, all.get(0).sizes(contents));
            wire.charge(size -> true);
        } else {
            wire.charge(size -> size > bytes / 2);
        }
        start(all);
    }

    private Network through(SwitchedWire wire) throws IOException {
        Network direct = target().network();
        InetAddress host = InetAddress.getByName(direct.environment().get("EPICS_CA_ADDR_LIST"));
        var server = new Proxy.Target(host, Proxy.Ports.searchedOn(direct));
        Proxy proxy = keep(Proxy.start(wire, server, Network.local(Map.of()), Proxy.Ports.ANY_FREE));
        var variables = new HashMap<>(Network.isolated().variables());
        variables.putAll(proxy.clientEnvironment());
        return Network.local(variables);
    }

    /** Connects each user, and fills the waveforms so far that a reply has about the wanted size. */
    private List<TrafficClient> connectUsers(Network network) {
        List<String> names = BenchDatabase.waveforms(bytes / Double.BYTES).subList(0, batch);
        var all = new ArrayList<TrafficClient>();
        for (int i = 0; i < users; i++) {
            Client client = newClient(network);
            all.add(new TrafficClient(
                    client, connect(client, protocol, names), Flow.valueOf(flow) == Flow.BOTH_WAYS && i % 2 == 1));
        }
        TrafficClient first = all.get(0);
        var one = new double[] {ScalarValues.firstStamp()};
        first.fill(one);
        // Room for a long array's longer length field.
        int room = bytes - first.sizes(one).reply() - (bytes > 2000 ? Integer.BYTES : 0);
        contents = new double[Math.max(1, 1 + room / Double.BYTES)];
        Arrays.fill(contents, one[0]);
        first.fill(contents);
        all.forEach(user -> user.exchange(contents).join());
        return all;
    }

    private double predict(Profile profile, TrafficClient.Sizes sizes) {
        Map<String, String> traffic = Map.of(
                "connections", String.valueOf(users),
                "batch", String.valueOf(batch),
                "request_bytes", String.valueOf(sizes.request()),
                "reply_bytes", String.valueOf(sizes.reply()),
                "think_s", String.valueOf(think));
        return profile.run("traffic", traffic, Profile.DEFAULT_SEED).value("request_rate");
    }

    /** Spreads the users over the time that they think, and waits until the flow is steady. */
    private void start(List<TrafficClient> all) throws InterruptedException {
        for (int i = 0; i < users; i++) {
            repeat(all.get(i), think * i / users);
        }
        awaitBatches(users);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome is handled in place
    private void repeat(TrafficClient user, double pause) {
        Runnable exchange = () -> user.exchange(contents).whenComplete((done, fault) -> {
            if (fault == null) {
                repeat(user, think);
            } else {
                failure = fault;
                finished.release(users);
            }
            finished.release();
        });
        if (pause > 0) {
            clock.schedule(Duration.ofNanos((long) (pause * 1e9)), exchange);
        } else {
            exchange.run();
        }
    }

    private void awaitBatches(int count) throws InterruptedException {
        if (!finished.tryAcquire(count, TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("the users were not all answered in " + TIMEOUT.toSeconds() + " s");
        }
        Throwable fault = failure;
        if (fault != null) {
            Throwable cause =
                    fault instanceof CompletionException && fault.getCause() != null ? fault.getCause() : fault;
            throw new IllegalStateException(cause.getMessage(), cause);
        }
    }

    /** An iteration runs from one finished batch to another, or a few slow ones would give a coarse rate. */
    @Override
    protected void begin() throws InterruptedException {
        finished.drainPermits();
        awaitBatches(1);
        finished.drainPermits();
        started = clock.nanoTime();
        replies = 0;
    }

    @Benchmark
    public void next(OperationCount counted) throws InterruptedException {
        // Whole rounds, because users that move in step finish in bursts.
        awaitBatches(users);
        long count = ((long) users + finished.drainPermits()) * batch;
        counted.operations += count;
        replies += count;
        seconds = (double) (clock.nanoTime() - started) / 1e9;
    }

    @Override
    protected void end() {
        note(LegacySuite.RATE, (double) replies / seconds);
        if (!Double.isNaN(predicted)) {
            note(LegacySuite.PREDICTED, predicted);
        }
    }
}
