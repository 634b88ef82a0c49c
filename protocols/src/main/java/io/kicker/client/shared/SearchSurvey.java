package io.kicker.client.shared;

import io.kicker.channel.Protocol;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.DirectedSearch;
import io.kicker.client.internal.SearchReply;
import io.kicker.client.internal.SearchSettings;
import io.kicker.client.shared.Diagnosis.Search;
import io.kicker.client.shared.Diagnosis.Server;
import io.kicker.client.shared.Diagnosis.Setting;
import io.kicker.client.shared.Diagnosis.Trial;
import io.kicker.network.shared.Addresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One protocol's searches for a name: one at each place, so that each answer shows what it answers. */
final class SearchSurvey {
    private final ClientContext context;
    private final SearchSettings settings;
    private final String name;
    private final List<SearchDestination> places;
    private final Map<SearchDestination, DirectedSearch> directedSearches = new LinkedHashMap<>();
    private final List<DirectedSearch> forRecord = new ArrayList<>();
    private final Map<InetSocketAddress, DirectedSearch> overTcpInstead = new LinkedHashMap<>();

    SearchSurvey(ClientContext context, Protocol protocol, String name) {
        this.context = context;
        this.name = name;
        settings = context.searchSettings(protocol);
        places = SearchDestination.allOf(settings, context.network());
        for (SearchDestination place : places) {
            if (place.problem() == null) {
                directedSearches.computeIfAbsent(place, absent -> ask(name, place));
            }
        }
    }

    private DirectedSearch ask(String sought, SearchDestination place) {
        return context.searchAt(protocol(), sought, place.address(), place.overTcp());
    }

    Protocol protocol() {
        return settings.protocol();
    }

    /** Tries what would explain a silence: the record without its field, and the listed hosts over TCP. */
    void widen() {
        int dot = name.indexOf('.');
        List<InetAddress> broadcasts = Addresses.broadcasts();
        for (SearchDestination place : directedSearches.keySet()) {
            if (dot > 0) {
                forRecord.add(ask(name.substring(0, dot), place));
            }
            InetAddress host = place.address().getAddress();
            if (place.listed() && !place.overTcp() && !host.isMulticastAddress() && !broadcasts.contains(host)) {
                int port = protocol() == Protocol.CA ? place.address().getPort() : settings.serverPort();
                overTcpInstead.computeIfAbsent(
                        new InetSocketAddress(host, port),
                        address -> context.searchAt(protocol(), name, address, true));
            }
        }
    }

    /** The first answer that named each address. */
    List<SearchReply> answers() {
        var byServer = new LinkedHashMap<InetSocketAddress, SearchReply>();
        directedSearches
                .values()
                .forEach(search -> search.answers().forEach(answer -> byServer.putIfAbsent(answer.server(), answer)));
        return List.copyOf(byServer.values());
    }

    /** Reports only answers from these servers, since later ones have not been tried. */
    Trial report(List<Server> servers) {
        List<InetSocketAddress> tried = servers.stream().map(Server::address).toList();
        return new Trial(
                protocol(),
                settingsInForce(context.network().variables()),
                places.stream().map(place -> report(place, tried)).toList(),
                servers,
                forRecord.stream().anyMatch(SearchSurvey::isAnswered),
                overTcpInstead.entrySet().stream()
                        .filter(entry -> isAnswered(entry.getValue()))
                        .map(Map.Entry::getKey)
                        .toList());
    }

    private static boolean isAnswered(DirectedSearch search) {
        return !search.answers().isEmpty();
    }

    private Search report(SearchDestination place, List<InetSocketAddress> tried) {
        DirectedSearch search = directedSearches.get(place);
        if (search == null) {
            return new Search(place.text(), place.overTcp(), place.origin(), place.problem(), List.of());
        }
        List<InetSocketAddress> answers = search.answers().stream()
                .map(SearchReply::server)
                .distinct()
                .filter(tried::contains)
                .toList();
        return new Search(place.text(), place.overTcp(), place.origin(), search.problem(), answers);
    }

    private List<Setting> settingsInForce(Map<String, String> variables) {
        var defaults = new LinkedHashMap<String, Object>();
        defaults.put("ADDR_LIST", "");
        defaults.put("AUTO_ADDR_LIST", "YES");
        defaults.put("NAME_SERVERS", "");
        defaults.put("SERVER_PORT", settings.serverPort());
        if (protocol() == Protocol.PVA) {
            defaults.put("BROADCAST_PORT", settings.port());
        }
        var all = new ArrayList<Setting>();
        defaults.forEach((suffix, otherwise) -> {
            String variable = settings.prefix() + suffix;
            all.add(new Setting(
                    variable, variables.getOrDefault(variable, otherwise.toString()), variables.containsKey(variable)));
        });
        return all;
    }
}
