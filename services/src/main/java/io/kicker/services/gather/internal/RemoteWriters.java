package io.kicker.services.gather.internal;

import io.kicker.channel.ChannelException;
import io.kicker.client.Client;
import io.kicker.limit.internal.Limit;
import io.kicker.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Writes to other IOCs under the name of whoever asked, so that their rules and logs see that user and not this IOC's.
 * A connection has one user, so each user who writes has a client, for as long as the puts keep coming.
 */
final class RemoteWriters implements AutoCloseable {
    private static final Limit USERS = Limit.of("EPICS_KICKER_MAX_GATHER_WRITERS", 64);

    private final Network network;
    private final Map<String, Client> clients = new HashMap<>();
    private final Map<Commission, Deputy> deputies = new HashMap<>();
    private boolean closed;

    private record Commission(String user, RemoteMembers members) {}

    RemoteWriters(Network network) {
        this.network = network;
    }

    /** Writes those of the members that the put has values for, and tells it of failures. */
    synchronized CompletableFuture<?> write(String user, RemoteMembers members, GatherPut put) {
        if (members.positions().length == 0) {
            return CompletableFuture.completedFuture(null);
        } else if (closed) {
            throw new ChannelException("nothing was written: the IOC is stopping");
        } else if (!clients.containsKey(user) && clients.size() >= USERS.value()) {
            throw new ChannelException(
                    "nothing was written: " + USERS.describe("users") + " are writing to other IOCs already");
        }
        Client client = clients.computeIfAbsent(
                user, name -> Client.builder(network).user(name).build());
        return deputies.computeIfAbsent(new Commission(user, members), commission -> new Deputy(client, members))
                .write(put);
    }

    /** Lets go of those that have been idle for some rounds of this. It may block. */
    void tidy() {
        List<Client> unneeded = new ArrayList<>();
        synchronized (this) {
            Set<String> busy = new HashSet<>();
            deputies.entrySet().removeIf(entry -> entry.getValue().retireIfIdle());
            deputies.keySet().forEach(commission -> busy.add(commission.user()));
            clients.forEach((user, client) -> {
                if (!busy.contains(user)) {
                    unneeded.add(client);
                }
            });
            clients.keySet().retainAll(busy);
        }
        unneeded.forEach(Client::close);
    }

    @Override
    public void close() {
        List<Client> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(clients.values());
            clients.clear();
            deputies.clear();
        }
        all.forEach(Client::close);
    }
}
