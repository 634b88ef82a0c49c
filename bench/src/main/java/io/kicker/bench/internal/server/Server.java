package io.kicker.bench.internal.server;

import io.kicker.network.Network;
import java.io.IOException;

/**
 * A server that can be measured. It is started when its first turn comes, and lasts until its suite ends.
 *
 * @param name what its rows are called
 */
public record Server(String name, Starter starter) {
    /** For a benchmark that runs wholly inside the client. */
    public static Server none(String name) {
        return new Server(name, lab -> Target.at(Network.isolated()));
    }

    /** Starts a server, and waits until it answers. */
    @FunctionalInterface
    public interface Starter {
        Target start(Lab lab) throws IOException;
    }
}
