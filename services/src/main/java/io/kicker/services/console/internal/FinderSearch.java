package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.Item;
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

    private record Row(String name, List<List<String>> properties, List<String> tags) {}

    private FinderSearch() {}

    static Map<String, Object> find(BrowserUser visitor, ListQuery query) {
        Structure argument = NormativeTypes.uriOf(
                CHANNEL,
                Map.of(
                        "_query", query.text(),
                        "_from", String.valueOf(query.from()),
                        "_size", String.valueOf(ListQuery.PAGE_ROWS + 1)));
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
