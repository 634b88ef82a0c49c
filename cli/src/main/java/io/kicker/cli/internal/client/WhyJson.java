package io.kicker.cli.internal.client;

import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.client.shared.Diagnosis;
import io.kicker.client.shared.Diagnosis.Search;
import io.kicker.client.shared.Diagnosis.Server;
import io.kicker.client.shared.Diagnosis.Setting;
import io.kicker.client.shared.Diagnosis.Trial;
import java.util.List;
import java.util.Optional;

/** A diagnosis for programs. What is not known has no key. */
record WhyJson(
        String name,
        Diagnosis.Verdict verdict,
        String user,
        String network,
        List<OfProtocol> protocols,
        List<String> advice) {
    record OfProtocol(Protocol protocol, List<Setting> settings, List<OfSearch> searches, List<OfServer> servers) {}

    record OfSearch(String address, String transport, String from, List<String> answers, Optional<String> error) {}

    record OfServer(
            String server,
            Optional<String> sameAs,
            boolean connected,
            Optional<Boolean> read,
            Optional<Boolean> write,
            Optional<String> error) {}

    static WhyJson of(String name, Diagnosis diagnosis) {
        List<OfProtocol> protocols =
                diagnosis.trials().stream().map(WhyJson::of).toList();
        String network = diagnosis.network().toString();
        return new WhyJson(name, diagnosis.verdict(), diagnosis.user(), network, protocols, diagnosis.advice());
    }

    private static OfProtocol of(Trial trial) {
        return new OfProtocol(
                trial.protocol(),
                trial.settings(),
                trial.searches().stream().map(WhyJson::of).toList(),
                trial.servers().stream().map(WhyJson::of).toList());
    }

    private static OfSearch of(Search search) {
        return new OfSearch(
                search.place(),
                search.overTcp() ? "TCP" : "UDP",
                search.origin(),
                search.answers().stream().map(TerminalText::address).toList(),
                Optional.ofNullable(search.problem()));
    }

    private static OfServer of(Server server) {
        return new OfServer(
                TerminalText.address(server.address()),
                Optional.ofNullable(server.sameAs()).map(TerminalText::address),
                server.connected(),
                server.connected() ? Optional.of(server.problem() == null) : Optional.empty(),
                Optional.ofNullable(server.rights()).map(Rights::canWrite),
                Optional.ofNullable(server.problem()));
    }
}
