package io.kicker.system.fuzz;

import io.kicker.ca.internal.client.CaClient;
import io.kicker.channel.Protocol;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.ChannelName;
import io.kicker.client.internal.ChannelSet;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.ListenerQueue;
import io.kicker.client.internal.OperationKind;
import io.kicker.client.internal.OperationOptions;
import io.kicker.client.internal.ProtocolClient;
import io.kicker.client.internal.SearchReply;
import io.kicker.limit.Settings;
import io.kicker.pva.internal.client.PvaClient;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A client that asks one channel for every kind of operation, and looks at all that it is given. */
final class MemoryClient implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final MemoryTransport transport = new MemoryTransport();
    private final List<CompletableFuture<Object[]>> jobs = new ArrayList<>();
    private final List<Object> updates = new ArrayList<>();
    private final ClientContext engine;
    private ProtocolClient searcher;

    MemoryClient(Protocol protocol, String name) {
        engine = new ClientContext(MemoryIoc.NETWORK, "ada", this::share, () -> transport);
        ChannelSet lease = engine.acquireAll(List.of(new ChannelName(name, protocol, null)));
        var plain = new OperationOptions(Request.DEFAULT, TIMEOUT, true, true);
        var special = new OperationOptions(Request.parse("record[block=true,pipeline=true]"), TIMEOUT, false, true);
        for (OperationOptions how : List.of(plain, special)) {
            lease.subscribe(
                    how, List.of(new ListenerQueue(name, 2, Settings.ofProcess(), Runnable::run, updates::add)));
            jobs.add(lease.run(OperationKind.GET, how, null, false));
        }
        jobs.add(lease.run(OperationKind.INFO, plain, null, false));
        jobs.add(lease.run(OperationKind.PUT, plain, new Object[] {1}, false));
        jobs.add(lease.run(OperationKind.PUT, special, new Object[] {"on"}, false));
        jobs.add(lease.run(OperationKind.PUT_GET, plain, new Object[] {0.0}, false));
        jobs.add(lease.run(OperationKind.PROCESS_GET, plain, null, false));
        jobs.add(lease.run(OperationKind.CALL, plain, new Object[] {Structure.of(Map.of("op", "channels"))}, false));
        transport.advance(Duration.ofMillis(10));
    }

    private ProtocolClient share(ClientContext owner, Protocol protocol) {
        searcher = protocol == Protocol.CA ? new CaClient(owner) : new PvaClient(owner);
        return searcher;
    }

    MemoryTransport transport() {
        return transport;
    }

    /** Tells it that its search has been answered, and gives the connection that it then makes. */
    MemorySocket connect() {
        searcher.found(1, new SearchReply(MemorySocket.PEER, null));
        transport.settle();
        return transport.dialled().get(0);
    }

    /** Lets time run out, and counts the values that have arrived. Every operation must have had its outcome by then. */
    int finish() {
        transport.advance(TIMEOUT);
        for (CompletableFuture<Object[]> job : jobs) {
            if (!job.isDone()) {
                throw new AssertionError("an operation never ended");
            }
            updates.add(job.join()[0]);
        }
        int values = 0;
        for (Object update : updates) {
            if (update instanceof Reading reading) {
                var unused = List.of(
                        reading.value(), reading.alarm(), reading.time(), reading.metadata(), reading.structure());
                values++;
            }
        }
        return values;
    }

    @Override
    public void close() {
        engine.close();
    }
}
