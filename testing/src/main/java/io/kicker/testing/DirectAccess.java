package io.kicker.testing;

import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.client.Monitor;
import io.kicker.client.Options;
import io.kicker.client.Value;
import io.kicker.network.Network;
import io.kicker.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The test's own way to an IOC's PVs: a server and a client apart from those whose link the test breaks. */
final class DirectAccess implements AutoCloseable {
    private static final Options DESCRIBED = Options.DEFAULT.withMetadata();
    private static final int MOST_UPDATES_WAITING = 1000;

    private final Server server;
    private final Client client;

    DirectAccess(Source channels, Duration timeout) {
        Network network = Network.isolated();
        try {
            server = Server.builder(channels).network(network).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        client = Client.builder(network).timeout(timeout).build();
    }

    Value get(String name) {
        return client.get(overOneProtocol(name), DESCRIBED);
    }

    void put(String name, Object value) {
        client.put(overOneProtocol(name), value);
    }

    /** The condition runs on the test's thread, so what it throws fails the test. */
    Value await(String name, Predicate<Value> condition, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        Value value = get(name);
        if (condition.test(value)) {
            return value;
        }
        BlockingQueue<Value> updates = new LinkedBlockingQueue<>(MOST_UPDATES_WAITING);
        Monitor monitor = client.monitor(overOneProtocol(name), DESCRIBED, update -> {
            while (!updates.offer(update)) {
                updates.poll();
            }
        });
        try (monitor) {
            while (deadline - System.nanoTime() > 0) {
                // Not every change is posted: a deadband may hide it.
                Value update = updates.poll(50, TimeUnit.MILLISECONDS);
                value = update == null ? get(name) : update;
                if (condition.test(value)) {
                    return value;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + name, e);
        }
        throw new AssertionError(
                name + " did not meet the condition in " + timeout.toMillis() + " ms; it is " + value.content());
    }

    /** Without a protocol in the name, Channel Access would sometimes answer first, and its types differ. */
    private static String overOneProtocol(String name) {
        return name.startsWith("ca://") || name.startsWith("pva://") ? name : "pva://" + name;
    }

    @Override
    public void close() {
        client.close();
        server.close();
    }
}
