package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** Asks whatever in the IOC answers at ChannelFinder's usual channel, with the visitor's rights. */
final class FinderSearch {
    static final String CHANNEL = "cfService:query";

    private static final long PATIENCE_SECONDS = 35;

    private FinderSearch() {}

    static Map<String, Object> find(Visitor visitor, ListQuery query) {
        Structure argument = NormativeTypes.uriOf(
                CHANNEL,
                Map.of(
                        "_query", query.text(),
                        "_from", String.valueOf(query.from()),
                        "_size", String.valueOf(ListQuery.PAGE_ROWS + 1)));
        Structure table = visitor.ifReadable(CHANNEL, channel -> call(channel, argument))
                .orElseThrow(() -> new IllegalArgumentException("this IOC has no item finder that you may read"));
        List<String> labels = table.getArray("labels").toStrings();
        Structure columns = table.getStructure("value");
        Array names = (Array) columns.get(0);
        List<Map<String, Object>> rows = IntStream.range(0, Math.min(ListQuery.PAGE_ROWS, names.length()))
                .filter(row -> !visitor.isBarredFrom(names.getString(row)))
                .mapToObj(row -> item(labels, columns, row))
                .toList();
        return ListQuery.page(rows, names.length() > ListQuery.PAGE_ROWS);
    }

    private static Structure call(Channel channel, Structure argument) {
        try {
            return channel.call(argument).toCompletableFuture().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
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

    /** After the name and the owner, a column of strings is a property, and one of booleans a tag. */
    private static Map<String, Object> item(List<String> labels, Structure columns, int row) {
        var properties = new ArrayList<List<String>>();
        var tags = new ArrayList<String>();
        for (int column = 2; column < labels.size(); column++) {
            Object cell = ((Array) columns.get(column)).get(row);
            if (cell instanceof String value && !value.isEmpty()) {
                properties.add(List.of(labels.get(column), value));
            } else if (cell instanceof Boolean tagged && tagged) {
                tags.add(labels.get(column));
            }
        }
        return Json.object("name", ((Array) columns.get(0)).getString(row), "properties", properties, "tags", tags);
    }
}
