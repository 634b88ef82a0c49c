package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import io.kicker.network.internal.Settings;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * One protocol's {@code EPICS_*} variables, checked.
 *
 * @param prefix how the variables' names start
 * @param silence how long a server may say nothing before it counts as lost
 */
public record SearchSettings(
        String prefix,
        int port,
        List<InetSocketAddress> listed,
        boolean automatic,
        List<InetSocketAddress> nameServers,
        Duration longestPause,
        Duration silence) {

    static SearchSettings of(Protocol protocol, Settings settings) {
        boolean ca = protocol == Protocol.CA;
        String prefix = "EPICS_" + protocol + "_";
        int serverPort = settings.port(ca ? 5064 : 5075, prefix + "SERVER_PORT");
        int port = ca ? serverPort : settings.port(5076, prefix + "BROADCAST_PORT");
        return new SearchSettings(
                prefix,
                port,
                settings.addresses(port, prefix + "ADDR_LIST"),
                settings.flag(true, prefix + "AUTO_ADDR_LIST"),
                settings.addresses(serverPort, prefix + "NAME_SERVERS"),
                settings.seconds(Duration.ofSeconds(5), prefix + "MAX_SEARCH_PERIOD"),
                settings.seconds(Duration.ofSeconds(30), prefix + "CONN_TMO"));
    }
}
