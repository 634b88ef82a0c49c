package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.channel.Protocol;
import java.util.List;
import java.util.Optional;

/**
 * The cases of one suite, as it adds them. Cases of one test and size take turns.
 *
 * @param quick whether to leave out some sizes
 */
public record Plan(ServerList servers, boolean quick, List<Case> cases) {
    /** The IOC that ratios are given for. */
    public MeasuredServer firstIoc() {
        return servers.iocs().get(0);
    }

    public void add(Case measured, MeasuredServer server) {
        add(measured, server, "");
    }

    /** Adds a case whose row has this ending after the server's name. */
    public void add(Case measured, MeasuredServer server, String ending) {
        cases.add(measured.on(server, server.name() + ending));
    }

    public void addOnEachIoc(Case measured) {
        servers.iocs().forEach(ioc -> add(measured, ioc));
    }

    /** Adds it on each IOC, in a series for each protocol. */
    public void addOverEachProtocol(Case measured) {
        addOverEachProtocol(measured, "", Optional.empty());
    }

    /** The same, and on a variant of the built-in IOC, whose series have this ending. */
    public void addOverEachProtocol(Case measured, String ending, Optional<MeasuredServer> variant) {
        for (Protocol protocol : Suite.PROTOCOLS) {
            addOnEachIoc(measured.over(protocol));
            variant.ifPresent(server -> add(measured.over(protocol).in(protocol + ending), server));
        }
    }
}
