package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker list}. */
@Command(
        name = "list",
        description = {
            "List the pvAccess servers that answer within a second (or -w), or the PVs of some.",
            "Channel Access has no way to list either."
        },
        footer = {"", "Examples:", "  kicker list", "  kicker list 127.0.0.1:5075", "  kicker list --all"})
public final class ListCommand extends ClientCommand {
    private static final double USUAL_SECONDS = 1;
    private static final int USUAL_PORT = 5075;

    @Parameters(paramLabel = "HOST[:PORT]", description = "A server whose PVs to list.")
    List<String> hosts = new ArrayList<>();

    @Option(names = "--all", description = "List the PVs of every server that answers.")
    boolean all;

    @Override
    protected int run(Client client) {
        if (all && !hosts.isEmpty()) {
            throw wrongUsage("give either --all or servers, not both");
        }
        List<InetSocketAddress> servers = hosts.isEmpty()
                ? client.servers(timeout(USUAL_SECONDS))
                : hosts.stream().map(this::resolve).toList();
        if (servers.isEmpty()) {
            warn("no pvAccess server answered; check "
                    + (network().isLocal() ? "that one runs on this host" : "EPICS_PVA_ADDR_LIST"));
        }
        var reports = new ArrayList<Object>();
        int status = servers.isEmpty() ? FAILED : DONE;
        for (InetSocketAddress server : servers) {
            var report = new LinkedHashMap<String, Object>(Map.of("server", TerminalText.address(server)));
            reports.add(report);
            try {
                List<String> lines = List.of(TerminalText.address(server));
                if (all || !hosts.isEmpty()) {
                    lines = client.list(server);
                    report.put("pvs", lines);
                }
                if (!json) {
                    lines.forEach(line -> print(TerminalText.escape(line)));
                }
            } catch (ClientException failure) {
                reportFailure(failure);
                report.put("error", String.valueOf(failure.getMessage()));
                report.put("reason", failure.reason());
                status = FAILED;
            }
        }
        if (json) {
            printJson(reports);
        }
        return status;
    }

    private InetSocketAddress resolve(String host) {
        Network network = network();
        int port = network.settings().port(USUAL_PORT, "EPICS_PVA_SERVER_PORT");
        InetSocketAddress given;
        try {
            given = Addresses.parse(host, port);
        } catch (IllegalArgumentException e) {
            throw wrongUsage("expected HOST[:PORT], not '" + host + "'");
        }
        return Addresses.resolve(network, List.of(given)).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(host
                        + (network.isLocal()
                                ? " is not on loopback, and the network is " + network
                                : " is not a known host")));
    }
}
