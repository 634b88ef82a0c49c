package io.kicker.services.gather.internal;

import io.kicker.channel.ChannelException;
import io.kicker.client.Client;
import io.kicker.limit.Limit;
import io.kicker.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * Writes to other IOCs under the name of whoever asked, so that their rules and logs see that user and not this IOC's.
 * A connection has one user, so each user who writes has a client, for as long as the puts keep coming.
 */
final class RemoteWriters implements AutoCloseable {
    private static final Limit USERS = Limit.of("EPICS_KICKER_MAX_GATHER_WRITERS", 64);

    /** A minute, at the service's pace of tidying. */
    private static final int IDLE_ROUNDS = 12;

    private final Network network;
    private final Map<String, Client> clients = new HashMap<>();
    private final Map<Key, Writer> writers = new HashMap<>();
    private boolean closed;

    private record Key(String user, RemoteMembers members) {}

    RemoteWriters(Network network) {
        this.network = network;
    }

    /** Writes those of the members that the put has values for, and tells it of failures. */
    synchronized CompletableFuture<?> write(String user, RemoteMembers members, GatherPut put) {
        if (members.positions().length == 0) {
            return CompletableFuture.completedFuture(null);
        } else if (closed) {
            throw new ChannelException("nothing was written: the IOC is stopping");
        } else if (!clients.containsKey(user)
                && clients.size() >= network.settings().get(USERS)) {
            throw new ChannelException("nothing was written: "
                    + network.settings().describe(USERS, "users") + " are writing to other IOCs already");
        }
        Client client = clients.computeIfAbsent(
                user, name -> Client.builder(network).user(name).build());
        return writers.computeIfAbsent(new Key(user, members), key -> new Writer(client, members))
                .write(put);
    }

    /** Lets go of those that have been idle for some rounds of this. It may block. */
    void tidy() {
        List<Client> unneeded = new ArrayList<>();
        synchronized (this) {
            writers.values().removeIf(Writer::closeIfIdle);
            Set<String> busy = writers.keySet().stream().map(Key::user).collect(Collectors.toSet());
            clients.forEach((user, client) -> {
                if (!busy.contains(user)) {
                    unneeded.add(client);
                }
            });
            clients.keySet().retainAll(busy);
        }
        unneeded.forEach(Client::close);
    }

    /** One user's connections to one gather's members. The outer class's lock guards it. */
    private static final class Writer {
        private final RemoteMembers shown;
        private final Members members;
        private final AtomicInteger unfinished = new AtomicInteger();
        private int idleRounds;

        /** Completes when the latest put has been sent. The next waits for that, so as not to overtake. */
        private CompletableFuture<?> sent;

        Writer(Client client, RemoteMembers shown) {
            this.shown = shown;
            members = Members.remote(client, shown.definition(), shown.positions(), null);
            sent = shown.firstConnection();
        }

        /** It waits for the members that the gather shows as connected, and so not for those that are away. */
        @SuppressWarnings("FutureReturnValueIgnored") // a put's start is one future, and its end another inside that
        CompletableFuture<?> write(GatherPut put) {
            idleRounds = 0;
            unfinished.incrementAndGet();
            CompletableFuture<CompletableFuture<?>> started = sent.thenCompose(turn -> members.connect(
                            shown::isConnected, shown.definition().writeLimit()))
                    .thenApply(connected -> members.write(put));
            sent = started.handle((writing, failure) -> true);
            return started.thenCompose(writing -> writing)
                    .whenComplete((done, failure) -> unfinished.decrementAndGet());
        }

        /** Counts a round of tidying, and says whether it has closed. */
        boolean closeIfIdle() {
            idleRounds = unfinished.get() > 0 ? 0 : idleRounds + 1;
            boolean idle = idleRounds >= (shown.isClosed() ? 1 : IDLE_ROUNDS);
            if (idle) {
                members.close();
            }
            return idle;
        }
    }

    @Override
    public void close() {
        List<Client> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(clients.values());
            clients.clear();
            writers.clear();
        }
        all.forEach(Client::close);
    }
}
