package io.kicker.bench.internal.instruments;

import static io.kicker.bench.internal.instruments.InstrumentIoc.CHAIN;

import io.kicker.bench.internal.driver.LoadClient;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.OperationCount;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Connection;
import io.kicker.client.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How many transactions a second does an IOC make with instruments that answer at once? The score counts rounds of all the
 * chains, and {@code :operations} counts transactions.
 *
 * <pre>KICKER_COMMAND=./kicker java -jar benchmarks.jar InstrumentBenchmark</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class InstrumentBenchmark extends Harness {
    @Param
    public InstrumentDriver driver;

    @Param({"1", "200"})
    public int ports;

    private MockInstruments instruments;
    private LoadClient triggers;
    private LoadClient inputs;

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return InstrumentIoc.of(super.ownServer(servers), driver);
    }

    @Override
    protected void prepare() throws IOException {
        instruments = target().detail(MockInstruments.class).orElseThrow();
        Connection where = locateDriver();
        // Their traffic is not counted, since it is not what sets the pace.
        triggers = open(where, ports, port -> InstrumentIoc.trigger(driver, port), LoadClient.RequestKind.WRITE);
        inputs = open(where, ports * CHAIN, number -> InstrumentIoc.input(driver, number), LoadClient.RequestKind.READ);
    }

    private Connection locateDriver() {
        try (Client client = Client.on(target().network());
                Batch first = client.batch(List.of("ca://" + InstrumentIoc.trigger(driver, 0)))) {
            first.connectAsync(Options.DEFAULT.withTimeout(Duration.ofSeconds(3)))
                    .join();
            // Base keeps a record whose DTYP it does not know, as a soft one.
            String deviceType = "ca://" + InstrumentIoc.input(driver, 0) + ".DTYP";
            return first.connection(0)
                    .filter(found -> client.get(deviceType).asString().equals(driver.dtyp))
                    .orElseThrow(() -> new Unavailable("the server does not have " + driver.title));
        }
    }

    private LoadClient open(Connection where, int count, IntFunction<String> name, LoadClient.RequestKind kind)
            throws IOException {
        return keep(LoadClient.open(
                Protocol.CA,
                where.server(),
                IntStream.range(0, count).mapToObj(name).toList(),
                kind,
                TIMEOUT));
    }

    @Benchmark
    public void transact(OperationCount counted) throws IOException {
        long before = instruments.answered();
        instruments.change();
        triggers.write(port -> 1);
        long made = instruments.answered() - before;
        WrongReply.check("the count of requests", (double) made, ports * CHAIN);
        counted.operations += made;
    }

    @Override
    protected void end() throws IOException {
        inputs.exchange((number, value) ->
                WrongReply.check(InstrumentIoc.input(driver, number), value.at(0), instruments.value(number)));
    }
}
