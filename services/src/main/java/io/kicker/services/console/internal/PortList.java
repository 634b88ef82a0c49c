package io.kicker.services.console.internal;

import io.kicker.ioc.port.PortView;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.port.PortView.Exchange;
import io.kicker.ioc.service.ServiceContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/**
 * Tells one visitor of the IOC's ports.
 *
 * @param showsDetails whether the visitor may see more than the metrics tell: addresses, problems and exchanges
 */
record PortList(ServiceContext context, BrowserUser visitor, boolean showsDetails) {
    private record PortRow(
            String name, String address, String state, String problem, int waiting, long transactions, long timeouts) {}

    private record ExchangeRow(long time, String kind, String user, String text, int length) {}

    /** The ports whose name, address or state has the text in it. */
    Map<String, Object> ports(ListQuery query) {
        String text = query.text().toLowerCase(Locale.ROOT);
        return query.pageOf(context.ports().stream()
                .map(this::describe)
                .filter(row -> (row.name() + " " + row.address() + " " + row.state())
                        .toLowerCase(Locale.ROOT)
                        .contains(text)));
    }

    /** The last exchanges of the port whose name is the query, the newest first. */
    Map<String, Object> exchanges(ListQuery query) {
        var rows = new ArrayList<ExchangeRow>();
        context.ports().stream()
                .filter(port -> showsDetails && port.name().equals(query.text()))
                .flatMap(port -> port.exchanges().stream())
                .filter(this::maySee)
                .forEach(exchange -> rows.add(new ExchangeRow(
                        exchange.time().toEpochMilli(),
                        word(exchange.kind()),
                        exchange.user(),
                        exchange.text(),
                        exchange.length())));
        Collections.reverse(rows);
        return Json.object("rows", rows, "hidden", !showsDetails);
    }

    /** Bytes hold values, so under access rules they must belong to a record that the visitor may read. */
    private boolean maySee(Exchange exchange) {
        return !context.hasAccessRules()
                || (exchange.user().isEmpty()
                        ? exchange.kind() == Exchange.Kind.EVENT
                        : visitor.mayRead(exchange.user()));
    }

    private PortRow describe(PortView port) {
        return new PortRow(
                port.name(),
                showsDetails ? port.address() : "(hidden)",
                word(port.state()),
                showsDetails ? port.problem() : "",
                port.waiting(),
                port.count(Counter.TRANSACTIONS),
                port.count(Counter.TIMEOUTS));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
