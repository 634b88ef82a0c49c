package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.network.ChannelUse;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import io.kicker.server.shared.Servers;
import io.kicker.text.Printable;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The commands that report on the process and its servers. */
public final class ServerCommands {
    private static final int MOST_CHANNELS = 1000;

    private final Supplier<Optional<Servers>> server;

    /** The server is absent until the IOC has started. */
    public ServerCommands(Supplier<Optional<Servers>> server) {
        this.server = server;
    }

    public void addTo(Shell shell) {
        shell.add(
                "casr [LEVEL]",
                "Counts the Channel Access clients. Level 1 lists them, and level 2 their busiest channels.",
                call -> report(call, Protocol.CA));
        shell.add("pvasr [LEVEL]", "The same for pvAccess.", call -> report(call, Protocol.PVA));
        shell.add("pvxsr [LEVEL]", "The same as pvasr.", call -> report(call, Protocol.PVA));
        shell.add("dbsr [LEVEL]", "Reports on both servers.", call -> {
            report(call, Protocol.CA);
            report(call, Protocol.PVA);
        });
        shell.add("ClockTime_Report", "Shows when the process started, and the time.", ServerCommands::clock);
        shell.add("generalTimeReport", "The same as ClockTime_Report.", ServerCommands::clock);
        shell.add("coreRelease", "Shows the versions of Kicker and Java.", ServerCommands::release);
        shell.add("epicsThreadShowAll", "Lists the threads.", ServerCommands::threads);
    }

    private void report(CommandCall call, Protocol protocol) {
        Servers running = server.get().orElseThrow(() -> new ChannelException("the servers start with iocInit"));
        List<ConnectedClient> clients = running.clients(protocol);
        call.out()
                .println(
                        protocol == Protocol.CA
                                ? "Channel Access Server V4.13 on port " + running.port(protocol)
                                : "pvAccess server on port " + running.port(protocol));
        call.out()
                .println((clients.isEmpty() ? "No" : clients.size()) + (clients.size() == 1 ? " client" : " clients")
                        + " connected.");
        for (ConnectedClient client : call.integer(0) > 0 ? clients : List.<ConnectedClient>of()) {
            describe(call, client);
            if (call.integer(0) > 1) {
                listChannels(call, client);
            }
        }
    }

    private static void describe(CommandCall call, ConnectedClient client) {
        ClientActivity traffic = client.activity();
        call.out()
                .printf(
                        "    %s:%d user %s: %d channels, %d subscriptions, %d reads, %d writes, %d updates, %d squashed%n",
                        client.address().getHostString(),
                        client.address().getPort(),
                        Printable.quote(client.user()),
                        traffic.channels(),
                        traffic.subscriptions(),
                        traffic.reads() + traffic.calls(),
                        traffic.writes(),
                        traffic.updates(),
                        traffic.squashed());
    }

    private static void listChannels(CommandCall call, ConnectedClient client) {
        List<ChannelUse> busiest = client.busiestChannels(MOST_CHANNELS)
                .completeOnTimeout(List.of(), 2, TimeUnit.SECONDS)
                .join();
        for (ChannelUse use : busiest) {
            call.out()
                    .printf(
                            "        %s: %d subscriptions, %d reads, %d writes, %d updates%n",
                            Printable.of(use.name()), use.subscriptions(), use.reads(), use.writes(), use.updates());
        }
        int others = client.activity().channels() - busiest.size();
        if (others > 0) {
            call.out().println("        and " + others + " more");
        }
    }

    private static void release(CommandCall call) {
        String version =
                Objects.requireNonNullElse(Shell.class.getPackage().getImplementationVersion(), "(not packaged)");
        call.out().println("Kicker " + version + " on Java " + Runtime.version());
    }

    private static void clock(CommandCall call) {
        call.print("Program started at "
                + Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime()));
        call.print("Current time is " + Instant.now() + ", from the operating system's clock");
    }

    private static void threads(CommandCall call) {
        Thread.getAllStackTraces().keySet().stream()
                .sorted(Comparator.comparing(Thread::getName))
                .forEach(thread -> call.out().printf("%-40s %s%n", thread.getName(), thread.getState()));
    }
}
