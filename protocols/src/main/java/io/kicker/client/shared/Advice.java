package io.kicker.client.shared;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.client.internal.Endpoint;
import io.kicker.client.shared.Diagnosis.Search;
import io.kicker.client.shared.Diagnosis.Server;
import io.kicker.client.shared.Diagnosis.Trial;
import io.kicker.network.shared.Addresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns findings into what to try next. */
final class Advice {
    private static final int MOST_NAMED = 5;

    private final Diagnosis diagnosis;
    private final List<String> steps = new ArrayList<>();

    private Advice(Diagnosis diagnosis) {
        this.diagnosis = diagnosis;
    }

    static List<String> on(Diagnosis diagnosis) {
        var advice = new Advice(diagnosis);
        if (diagnosis.verdict() == Diagnosis.Verdict.NOT_FOUND) {
            advice.onSilence();
        } else {
            diagnosis.trials().forEach(advice::onServers);
            advice.onDifferentHosts();
        }
        return advice.steps.stream().distinct().toList();
    }

    private void onSilence() {
        String name = diagnosis.name();
        if (diagnosis.trials().stream().anyMatch(Trial::recordFound)) {
            int dot = name.indexOf('.');
            steps.add("The record " + name.substring(0, dot) + " is there, but not \"" + name.substring(dot)
                    + "\". Check the field's name, which is in capitals, and any filter.");
            return;
        }
        if (diagnosis.trials().stream().anyMatch(trial -> !trial.overTcpOnly().isEmpty())) {
            diagnosis.trials().forEach(this::onTcpOnly);
            return;
        }
        if (!name.matches("[!-~]+") || name.contains("$(") || name.contains("${")) {
            steps.add("The name holds a space, a macro or an unusual character. Check how it was typed or pasted.");
        }
        diagnosis.trials().forEach(this::onSearches);
        if (!diagnosis.bystanders().isEmpty()) {
            steps.add("Servers within reach do not have it: " + list(diagnosis.bystanders().stream())
                    + ". Check its spelling and case; 'kicker list --all' shows what they have.");
        } else {
            steps.add(
                    "No server showed itself, though only those that speak PVA can. Check that the IOC is running, and the name's spelling and case.");
        }
        if (diagnosis.network().isSimulation()) {
            steps.add("Only this host's simulations were searched. Leave out --network simulation to search others.");
            return;
        } else if (diagnosis.network().isLocal()) {
            steps.add("Only this host was searched. Leave out --network local to search others.");
        } else {
            String lists = variables("ADDR_LIST");
            steps.add("Broadcasts stop at routers. For an IOC on another subnet, add its host to " + lists
                    + ", and let UDP through any firewall, both ways.");
            steps.add(
                    "For an IOC in a container, behind a tunnel, or sharing its host with others, add its HOST:PORT to "
                            + variables("NAME_SERVERS") + ", which needs only TCP.");
        }
        steps.add("For an IOC that runs with --simulate, use --network simulation.");
    }

    private void onTcpOnly(Trial trial) {
        for (InetSocketAddress address : trial.overTcpOnly()) {
            steps.add(Endpoint.text(address) + " has it when asked over TCP, but does not answer over UDP. Set EPICS_"
                    + trial.protocol() + "_NAME_SERVERS=" + Endpoint.text(address) + ", or let UDP through.");
        }
    }

    private void onSearches(Trial trial) {
        if (trial.searches().isEmpty()) {
            String prefix = "EPICS_" + trial.protocol() + "_";
            steps.add(trial.protocol() + " is searched nowhere. Set " + prefix + "ADDR_LIST or " + prefix
                    + "NAME_SERVERS, or unset " + prefix + "AUTO_ADDR_LIST.");
        }
        for (Search search : trial.searches()) {
            if (search.problem() != null) {
                steps.add(search.place() + " was not searched: " + search.problem() + ". Check it in " + search.origin()
                        + ".");
            }
        }
    }

    private void onServers(Trial trial) {
        Protocol protocol = trial.protocol();
        if (trial.servers().isEmpty()) {
            steps.add("Nobody answered over " + protocol + ", so programs that speak only that will not find it.");
            onSearches(trial);
        } else if (trial.distinctServers().size() > 1) {
            steps.add("Over " + protocol + " it is served by "
                    + list(trial.distinctServers().stream().map(Server::address))
                    + ", and each client takes whichever answers first. Stop or rename all but one, or narrow the address lists."
                    + (protocol == Protocol.CA ? " One IOC that is reached on two networks looks the same." : ""));
        }
        for (Server server : trial.servers()) {
            String address = Endpoint.text(server.address());
            if (!server.connected()) {
                steps.add("The search was answered, but " + address
                        + " does not connect. Check that the IOC is not frozen, and let TCP through to that port. If the port is mapped to another, put the outer HOST:PORT in EPICS_"
                        + protocol + "_NAME_SERVERS.");
            } else if (server.rights() == Rights.NONE || (server.rights() == Rights.READ && server.problem() == null)) {
                steps.add("The server does not let user \"" + diagnosis.user() + "\" "
                        + (server.rights() == Rights.READ ? "write" : "read")
                        + " from this host. Its access rules decide that, by the record's ASG field.");
            } else if (server.problem() != null && server.sameAs() == null && !readingIsForbidden()) {
                steps.add(
                        address
                                + " connects, but gave no value. Check the IOC's log and its access rules; if it is a service, use 'kicker call'.");
            }
        }
    }

    /** Only CA says so outright, and that explains a failed read over PVA too. */
    private boolean readingIsForbidden() {
        return diagnosis.trials().stream()
                .flatMap(trial -> trial.servers().stream())
                .anyMatch(server -> server.rights() == Rights.NONE);
    }

    private void onDifferentHosts() {
        List<Set<InetAddress>> hosts = diagnosis.trials().stream()
                .map(trial -> trial.servers().stream()
                        .map(server -> server.address().getAddress())
                        .map(host -> Addresses.isOwn(host) ? InetAddress.getLoopbackAddress() : host)
                        .collect(toSet()))
                .filter(found -> !found.isEmpty())
                .toList();
        if (hosts.size() == 2 && Collections.disjoint(hosts.get(0), hosts.get(1))) {
            steps.add(
                    "CA and PVA were answered by different hosts. Unless one is a gateway, these are two PVs with one name.");
        }
    }

    private String variables(String suffix) {
        return diagnosis.trials().stream()
                .map(trial -> "EPICS_" + trial.protocol() + "_" + suffix)
                .collect(joining(" and "));
    }

    private static String list(Stream<InetSocketAddress> addresses) {
        List<String> all = addresses.map(Endpoint::text).toList();
        String some = all.stream().limit(MOST_NAMED).collect(joining(", "));
        return all.size() > MOST_NAMED ? some + " and " + (all.size() - MOST_NAMED) + " more" : some;
    }
}
