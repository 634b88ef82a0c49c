package io.kicker.drivers.port.internal.line;

import io.kicker.drivers.port.internal.FarEnd;
import io.netty.channel.EventLoop;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An instrument on the network, over TCP or UDP, or behind a terminal server that takes serial options. */
public final class IpFarEnd implements FarEnd {
    private final SerialOptions serial = new SerialOptions();
    private volatile HostInfo target;
    private volatile @Nullable ComConnection com;

    // A lookup cannot be cancelled, so the next attempt joins one that has not ended.
    private @Nullable CompletableFuture<InetAddress> lookup;
    private String lookedUp = "";

    /** @throws IllegalArgumentException if the text is not {@code host:port[:localPort] [protocol]} */
    public IpFarEnd(String hostInfo) {
        target = HostInfo.parse(hostInfo);
    }

    @Override
    public String address() {
        return target.text();
    }

    @Override
    public boolean hangsUp() {
        return target.protocol().equals("HTTP");
    }

    @Override
    public Map<String, String> options() {
        var options = new HashMap<String, String>(target.isCom() ? serial.all() : Map.of());
        options.put("hostInfo", address());
        return options;
    }

    @Override
    public boolean setOption(String key, String value) {
        if (key.equals("hostinfo")) {
            target = HostInfo.parse(value);
            return true;
        }
        serial.set(key, value);
        ComConnection open = com;
        if (open != null) {
            open.reconfigure();
        }
        return false;
    }

    @Override
    public Connection open(EventLoop loop, Receiver receiver) {
        HostInfo now = target;
        if (now.isCom()) {
            var connection = new ComConnection(now, serial, loop, receiver);
            com = connection;
            whenFound(now.host(), loop, receiver, connection::open);
            return connection;
        }
        var connection = new SocketConnection(now, loop, receiver);
        whenFound(now.host(), loop, receiver, connection::open);
        return connection;
    }

    private void whenFound(String host, EventLoop loop, Receiver receiver, Consumer<InetAddress> open) {
        var unused = resolve(host)
                .whenCompleteAsync(
                        (address, unknown) -> {
                            if (unknown == null) {
                                open.accept(address);
                            } else {
                                receiver.closed("unknown host " + host);
                            }
                        },
                        loop);
    }

    /** A name is looked up for each connection, since an instrument may have been given another address. */
    private CompletableFuture<InetAddress> resolve(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        if (literal != null) {
            return CompletableFuture.completedFuture(literal);
        } else if (lookup == null || lookup.isDone() || !host.equals(lookedUp)) {
            var found = new CompletableFuture<InetAddress>();
            lookup = found;
            lookedUp = host;
            var thread = new Thread(() -> lookUp(host, found), "kicker-lookup");
            thread.setDaemon(true);
            thread.start();
        }
        return lookup;
    }

    private static void lookUp(String host, CompletableFuture<InetAddress> found) {
        try {
            found.complete(InetAddress.getAllByName(host)[0]);
        } catch (UnknownHostException e) {
            found.completeExceptionally(e);
        }
    }
}
