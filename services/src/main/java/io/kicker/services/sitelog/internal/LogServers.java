package io.kicker.services.sitelog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.device.DriverContext;
import io.kicker.text.Printable;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The servers of one log, each of which gets all its lines. */
final class LogServers {
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+)(?::(\\d{1,5}))?");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}");
    private static final int HIGHEST_PORT = 65_535;

    private final DriverContext context;
    private final Supplier<String> prefix;
    private final Map<InetSocketAddress, LogClient> clients = new ConcurrentHashMap<>();

    LogServers(DriverContext context, Supplier<String> prefix) {
        this.context = context;
        this.prefix = prefix;
    }

    /** Adds a server, unless it is there already. Its name is looked up later, so that a script never waits. */
    void add(String address, int usualPort) {
        Matcher parts = ADDRESS.matcher(address);
        int port = !parts.matches() ? 0 : parts.group(2) == null ? usualPort : Integer.parseInt(parts.group(2));
        if (port < 1 || port > HIGHEST_PORT) {
            throw new ChannelException("the log server " + Printable.quote(address) + " is not HOST or HOST:PORT");
        } else if (context.network().isLocal()
                && !LOOPBACK.matcher(parts.group(1)).matches()) {
            throw new ChannelException("nothing is sent to the log server " + address + ", since the network is local");
        }
        clients.computeIfAbsent(
                InetSocketAddress.createUnresolved(parts.group(1), port), server -> LogClient.start(server, context));
    }

    boolean isEmpty() {
        return clients.isEmpty();
    }

    void send(String line) {
        byte[] bytes = (prefix.get() + line + "\n").getBytes(UTF_8);
        clients.values().forEach(client -> client.send(bytes));
    }

    List<String> describe() {
        return isEmpty()
                ? List.of("no log server")
                : clients.values().stream().map(LogClient::describe).sorted().toList();
    }
}
