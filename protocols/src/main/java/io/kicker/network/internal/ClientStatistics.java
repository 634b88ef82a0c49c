package io.kicker.network.internal;

import io.kicker.channel.Protocol;
import io.kicker.network.ChannelUse;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;

/** A server's clients, and the sum of their traffic. Only a client's coming and going takes its lock. */
public final class ClientStatistics {
    /** A client that is connected. */
    public record Client(
            long number, Protocol protocol, InetSocketAddress address, Instant since, ServerConnection connection)
            implements ConnectedClient {
        @Override
        public String user() {
            return connection.user();
        }

        @Override
        public ClientActivity activity() {
            return connection.traffic().snapshot();
        }

        @Override
        public CompletableFuture<List<ChannelUse>> busiestChannels(int most) {
            var result = new CompletableFuture<List<ChannelUse>>();
            connection.submit(() -> {
                var kept = new PriorityQueue<>(BUSIEST_FIRST.reversed());
                connection.forEachChannel(use -> {
                    if (kept.add(use) && kept.size() > most) {
                        kept.remove();
                    }
                });
                result.complete(kept.stream().sorted(BUSIEST_FIRST).toList());
            });
            return result;
        }
    }

    private static final Comparator<ChannelUse> BUSIEST_FIRST =
            Comparator.comparingLong(ChannelUse::activity).reversed().thenComparing(ChannelUse::name);

    private final Map<Long, Client> connected = new LinkedHashMap<>();
    private final Map<Protocol, ClientCounters> departed = new EnumMap<>(Protocol.class);
    private long arrivals;

    synchronized Client arrive(Protocol protocol, InetSocketAddress address, ServerConnection connection) {
        var client = new Client(++arrivals, protocol, address, Instant.now(), connection);
        connected.put(client.number(), client);
        return client;
    }

    synchronized void depart(Client client) {
        connected.remove(client.number());
        departed.computeIfAbsent(client.protocol(), protocol -> new ClientCounters())
                .addCounts(client.connection().traffic());
    }

    /** Oldest first. */
    public synchronized List<Client> clients() {
        return List.copyOf(connected.values());
    }

    /** The traffic since the server started, with that of clients that have gone. */
    public synchronized ClientActivity total(Protocol protocol) {
        var total = new ClientCounters();
        total.add(departed.getOrDefault(protocol, new ClientCounters()));
        connected.values().stream()
                .filter(client -> client.protocol() == protocol)
                .forEach(client -> total.add(client.connection().traffic()));
        return total.snapshot();
    }
}
