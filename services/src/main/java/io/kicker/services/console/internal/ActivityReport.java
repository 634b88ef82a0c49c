package io.kicker.services.console.internal;

import io.kicker.channel.Protocol;
import io.kicker.ioc.service.IocStatus;
import io.kicker.network.ChannelUse;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import io.netty.util.NetUtil;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Tells how the IOC is doing, and which clients ask for what. The page works out rates from the counts. */
record ActivityReport(IocStatus status, String name) {
    private static final long TIMEOUT_SECONDS = 5;

    record Summary(
            String name,
            String version,
            double uptime,
            List<String> problems,
            long clients,
            boolean finder,
            boolean ports) {}

    private record ClientRow(
            String id,
            Protocol protocol,
            String address,
            String user,
            long since,
            int channels,
            int subscriptions,
            long reads,
            long writes,
            long updates,
            long squashed,
            long bytes) {}

    Summary summary(BrowserUser visitor, boolean hasPorts) {
        var problems = new ArrayList<String>();
        status.health().forEach((part, problem) -> problem.ifPresent(text -> problems.add(part + ": " + text)));
        return new Summary(
                name,
                status.version(),
                uptime(),
                problems,
                all().count(),
                visitor.mayRead(FinderSearch.CHANNEL),
                hasPorts);
    }

    /** The clients whose address, user or protocol has the text in it, those with the most traffic first. */
    Map<String, Object> clients(ListQuery query, boolean showUsers) {
        String text = query.text().toLowerCase(Locale.ROOT);
        Map<String, Object> page = query.pageOf(all().map(client -> describe(client, showUsers))
                .filter(row -> (row.address() + " " + row.user() + " " + row.protocol())
                        .toLowerCase(Locale.ROOT)
                        .contains(text))
                .sorted(Comparator.comparingLong(ClientRow::bytes).reversed()));
        page.put("uptime", uptime());
        return page;
    }

    /** The client whose id is the query, and its busiest channels, less those that the visitor may not read. */
    Map<String, Object> channels(BrowserUser visitor, ListQuery query, boolean showUsers) {
        for (ConnectedClient client : all().toList()) {
            if (id(client).equals(query.text())) {
                List<ChannelUse> busiest = client.busiestChannels(ListQuery.PAGE_ROWS)
                        .completeOnTimeout(List.of(), TIMEOUT_SECONDS, TimeUnit.SECONDS)
                        .join();
                Stream<ChannelUse> readable = busiest.stream().filter(use -> visitor.mayRead(use.name()));
                return Json.object("client", describe(client, showUsers), "rows", readable.toList());
            }
        }
        return Json.object("rows", List.of());
    }

    private double uptime() {
        return status.uptime().toMillis() / 1e3;
    }

    private Stream<ConnectedClient> all() {
        return Stream.of(Protocol.CA, Protocol.PVA).flatMap(protocol -> status.clients(protocol).stream());
    }

    /** The number alone would stand for another client after a restart. */
    private static String id(ConnectedClient client) {
        return client.number() + "-" + client.since().toEpochMilli();
    }

    private static ClientRow describe(ConnectedClient client, boolean showUser) {
        ClientActivity activity = client.activity();
        String host = client.address().getAddress().getHostAddress();
        return new ClientRow(
                id(client),
                client.protocol(),
                NetUtil.toSocketAddressString(host, client.address().getPort()),
                showUser ? client.user() : "(hidden)",
                client.since().toEpochMilli(),
                activity.channels(),
                activity.subscriptions(),
                activity.reads() + activity.calls(),
                activity.writes(),
                activity.updates(),
                activity.squashed(),
                activity.bytesReceived() + activity.bytesSent());
    }
}
