package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.query.Term;
import io.kicker.services.finder.internal.query.Terms;
import io.kicker.services.finder.internal.rpc.ItemsTable;
import io.kicker.services.finder.internal.rpc.QueryChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks the IOC's item finder through its channel, with the visitor's rights. */
final class FinderSearch {
    static final String CHANNEL = QueryChannel.NAME;

    private static final long TIMEOUT_SECONDS = 35;
    private static final List<String> PAGING = List.of("~from", "~size");

    private record Row(String name, List<List<String>> properties, List<String> tags) {}

    private FinderSearch() {}

    /** Pages through what the query selects, so its own {@code ~from} and {@code ~size} set the bounds of the list. */
    static Map<String, Object> find(BrowserUser visitor, ListQuery query, Settings settings) {
        List<String> terms = Terms.split(query.text());
        Query whole = Query.of(terms.stream().map(Term::of).toList(), Map.of(), settings);
        List<String> unpaged = terms.stream()
                .filter(term -> !PAGING.contains(Term.of(term).subject()))
                .toList();
        int left = Math.max(0, whole.size() - query.from());
        Structure argument = NormativeTypes.uriOf(
                CHANNEL,
                Map.of(
                        "_query", Array.of(ScalarType.STRING, unpaged),
                        "_from", String.valueOf((long) whole.from() + query.from()),
                        "_size", String.valueOf(Math.min(left, ListQuery.PAGE_ROWS + 1))));
        Structure table = visitor.ifReadable(CHANNEL, channel -> call(channel, argument))
                .orElseThrow(() -> new IllegalArgumentException("this IOC has no item finder that you may read"));
        List<Item> items = ItemsTable.toListing(table).items();
        List<Row> rows = items.stream()
                .limit(ListQuery.PAGE_ROWS)
                .filter(item -> !visitor.isBarredFrom(item.name()))
                .map(FinderSearch::row)
                .toList();
        return ListQuery.page(rows, items.size() > ListQuery.PAGE_ROWS);
    }

    private static Structure call(Channel channel, Structure argument) {
        try {
            return channel.call(argument).toCompletableFuture().get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new ChannelException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        } catch (TimeoutException e) {
            throw new ChannelException("the item finder did not answer in time", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ChannelException("the IOC is stopping", e);
        }
    }

    private static Row row(Item item) {
        List<List<String>> properties = item.only(key -> !key.isTag()).labels().stream()
                .map(label -> List.of(label.key().name(), label.value()))
                .toList();
        return new Row(item.name(), properties, item.tags());
    }
}
