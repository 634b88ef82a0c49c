package io.kicker.client;

import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.client.internal.Endpoint;
import java.net.InetSocketAddress;

/**
 * Where a PV is connected.
 *
 * @param rights what the server allows. Most pvAccess servers don't say, which shows as read and write
 */
public record Connection(Protocol protocol, InetSocketAddress server, Rights rights) {
    static Connection of(Endpoint endpoint) {
        return new Connection(endpoint.protocol(), endpoint.server(), endpoint.rights());
    }

    @Override
    public String toString() {
        return protocol + " " + server + " " + rights;
    }
}
