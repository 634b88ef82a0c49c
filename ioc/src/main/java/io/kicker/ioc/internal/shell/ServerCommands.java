package io.kicker.ioc.internal.shell;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.server.Server;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The commands that report on the process and its servers. */
public final class ServerCommands {
    private final Supplier<Optional<Server>> server;

    /** The server is absent until the IOC has started. */
    public ServerCommands(Supplier<Optional<Server>> server) {
        this.server = server;
    }

    public List<Command> commands() {
        return List.of(
                new Command(
                        "casr",
                        "[LEVEL]",
                        "Counts the Channel Access clients, and from level 1 lists them.",
                        call -> report(call, Protocol.CA)),
                new Command("pvasr", "[LEVEL]", "The same for pvAccess.", call -> report(call, Protocol.PVA)),
                new Command("pvxsr", "[LEVEL]", "The same as pvasr.", call -> report(call, Protocol.PVA)),
                new Command("coreRelease", "", "Shows the versions of Kicker and Java.", ServerCommands::release),
                new Command("epicsThreadShowAll", "", "Lists the threads.", ServerCommands::threads));
    }

    private void report(Call call, Protocol protocol) {
        Server running = server.get().orElseThrow(() -> new ChannelException("the servers start with iocInit"));
        List<InetSocketAddress> clients = running.clients(protocol);
        call.out()
                .println(
                        protocol == Protocol.CA
                                ? "Channel Access Server V4.13 on port " + running.caPort()
                                : "pvAccess server on port " + running.pvaPort());
        call.out()
                .println((clients.isEmpty() ? "No" : clients.size()) + (clients.size() == 1 ? " client" : " clients")
                        + " connected.");
        if (call.integer(0) > 0) {
            clients.stream()
                    .map(client -> "    " + client.getHostString() + ":" + client.getPort())
                    .sorted()
                    .forEach(call.out()::println);
        }
    }

    private static void release(Call call) {
        String version =
                Objects.requireNonNullElse(Shell.class.getPackage().getImplementationVersion(), "(not packaged)");
        call.out().println("Kicker " + version + " on Java " + Runtime.version());
    }

    private static void threads(Call call) {
        Thread.getAllStackTraces().keySet().stream()
                .sorted(Comparator.comparing(Thread::getName))
                .forEach(thread -> call.out().printf("%-40s %s%n", thread.getName(), thread.getState()));
    }
}
