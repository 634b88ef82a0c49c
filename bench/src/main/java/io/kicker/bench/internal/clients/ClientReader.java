package io.kicker.bench.internal.clients;

import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.util.List;

/** A client library, used in the quickest way that it offers to read many scalars with their alarms and times. */
public interface ClientReader {
    /** {@code server} is where the names are, for a library that cannot search for them on a private network. */
    void connect(Network network, InetSocketAddress server, List<String> names) throws Exception;

    /** Reads them all at once, and waits. */
    void read(double[] into) throws Exception;

    /** May follow a {@link #connect} that failed. */
    void disconnect() throws Exception;
}
