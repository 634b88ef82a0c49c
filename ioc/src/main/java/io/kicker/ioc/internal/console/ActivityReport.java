package io.kicker.ioc.internal.console;

import io.kicker.ioc.internal.status.IocStatistics;
import io.kicker.network.internal.ChannelUse;
import io.kicker.network.internal.ClientCounters;
import io.kicker.network.internal.ClientStatistics;
import io.netty.util.NetUtil;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Tells how the IOC is doing, and which clients ask for what. The page works out rates from the counts. */
final class ActivityReport {
    private static final long PATIENCE_SECONDS = 5;

    private final IocStatistics vitals;
    private final String name;

    ActivityReport(IocStatistics vitals, String name) {
        this.vitals = vitals;
        this.name = name;
    }

    Map<String, Object> summary(Visitor visitor) {
        var problems = new ArrayList<String>();
        vitals.health()
                .examine()
                .forEach((part, problem) -> problem.ifPresent(text -> problems.add(part + ": " + text)));
        return Json.object(
                "name",
                name,
                "version",
                IocStatistics.version(),
                "uptime",
                vitals.uptime().toMillis() / 1e3,
                "problems",
                problems,
                "clients",
                vitals.clients().size(),
                "finder",
                visitor.mayRead(FinderSearch.CHANNEL));
    }

    /** The clients whose address, user or protocol has the text in it, those with the most traffic first. */
    Map<String, Object> clients(ListQuery query, boolean showUsers) {
        record Ranked(ClientStatistics.Client client, long bytes) {}
        String text = query.text().toLowerCase(Locale.ROOT);
        // The counts move, so they are taken once before they are sorted.
        List<Ranked> found = vitals.clients().stream()
                .filter(client -> (address(client) + " " + user(client, showUsers) + " " + client.protocol())
                        .toLowerCase(Locale.ROOT)
                        .contains(text))
                .map(client -> new Ranked(client, bytes(client.connection().traffic())))
                .sorted(Comparator.comparingLong(Ranked::bytes).reversed())
                .toList();
        Map<String, Object> page = query.pageOf(found.stream().map(ranked -> describe(ranked.client(), showUsers)));
        page.put("uptime", vitals.uptime().toMillis() / 1e3);
        return page;
    }

    /** The client whose id is the query, and its busiest channels, less those that the visitor may not read. */
    Map<String, Object> channels(Visitor visitor, ListQuery query, boolean showUsers) {
        for (ClientStatistics.Client client : vitals.clients()) {
            if (id(client).equals(query.text())) {
                List<ChannelUse> busiest = client.busiestChannels(ListQuery.PAGE_ROWS)
                        .completeOnTimeout(List.of(), PATIENCE_SECONDS, TimeUnit.SECONDS)
                        .join();
                Stream<ChannelUse> readable = busiest.stream().filter(use -> visitor.mayRead(use.name()));
                return Json.object(
                        "client",
                        describe(client, showUsers),
                        "rows",
                        readable.map(ActivityReport::describe).toList());
            }
        }
        return Json.object("rows", List.of());
    }

    /** The number alone would stand for another client after a restart. */
    private static String id(ClientStatistics.Client client) {
        return client.number() + "-" + client.since().toEpochMilli();
    }

    private static long bytes(ClientCounters traffic) {
        return traffic.bytesReceived + traffic.bytesSent;
    }

    private static String address(ClientStatistics.Client client) {
        return NetUtil.toSocketAddressString(
                client.address().getAddress().getHostAddress(), client.address().getPort());
    }

    private static String user(ClientStatistics.Client client, boolean shown) {
        return shown ? client.connection().user() : "(hidden)";
    }

    private static Map<String, Object> describe(ClientStatistics.Client client, boolean showUser) {
        ClientCounters traffic = client.connection().traffic();
        return Json.object(
                "id",
                id(client),
                "protocol",
                client.protocol(),
                "address",
                address(client),
                "user",
                user(client, showUser),
                "since",
                client.since().toEpochMilli(),
                "channels",
                traffic.channels,
                "subscriptions",
                traffic.subscriptions,
                "reads",
                traffic.reads + traffic.calls,
                "writes",
                traffic.writes,
                "updates",
                traffic.updates,
                "squashed",
                traffic.squashed,
                "bytes",
                bytes(traffic));
    }

    private static Map<String, Object> describe(ChannelUse use) {
        return Json.object(
                "name", use.name(),
                "subscriptions", use.subscriptions(),
                "reads", use.reads(),
                "writes", use.writes(),
                "updates", use.updates());
    }
}
