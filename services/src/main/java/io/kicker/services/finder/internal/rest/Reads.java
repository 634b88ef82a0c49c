package io.kicker.services.finder.internal.rest;

import io.kicker.ioc.http.WebResponse;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.StoreView;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Answers each GET. The query ends before the answer is sent, so a slow client holds no database connection. */
record Reads(Store store, RestCall call) {
    private static final int SCROLL_PAGE = 10_000;

    WebResponse channels() {
        if (call.names().size() > 1) {
            throw RestCall.noSuchResource();
        } else if (call.names().isEmpty()) {
            Listing found = read(snapshot -> snapshot.find(query()));
            return RestCall.json(found.owners(), out -> out.items(found.items()));
        }
        return switch (call.names().get(0)) {
            case "count" -> RestCall.json(read(snapshot -> snapshot.count(query())));
            case "combined" -> read(this::combined);
            default -> read(this::channel);
        };
    }

    private WebResponse channel(StoreView snapshot) {
        Item item = call.channel(0, snapshot::get);
        return RestCall.json(snapshot.owners(), out -> out.item(item));
    }

    private WebResponse combined(StoreView snapshot) {
        Query query = query();
        List<Item> page = snapshot.find(query).items();
        int count = flag("~track_total_hits", false) ? snapshot.count(query) : page.size();
        return RestCall.json(snapshot.owners(), out -> out.counted(page, count));
    }

    WebResponse scroll() {
        Query query = query();
        if (call.names().size() > 1) {
            throw RestCall.noSuchResource();
        } else if (!query.order().isByName()) {
            throw FinderException.invalid("scrolling goes in order of name, and takes no ~sort");
        }
        int size = query.size() == Query.UNLIMITED ? SCROLL_PAGE : query.size();
        Listing page = read(snapshot -> snapshot.find(
                call.names().isEmpty()
                        ? query.withPage(query.after(), query.from(), size)
                        : query.withPage(call.name(0, name -> snapshot.get(name) != null), 0, size)));
        return RestCall.json(page.owners(), out -> out.scrolled(page.items()));
    }

    WebResponse definitions(LabelKind kind) {
        if (call.names().size() > 1) {
            throw RestCall.noSuchResource();
        }
        return read(snapshot -> {
            Map<LabelKey, String> owners = snapshot.owners();
            if (call.names().isEmpty()) {
                var shown = new TreeMap<>(snapshot.owners());
                shown.keySet().removeIf(key -> key.kind() != kind || !snapshot.shows(key));
                return RestCall.json(shown, out -> out.definitions(kind));
            }
            var key = new LabelKey(kind, call.name(0, name -> snapshot.shows(new LabelKey(kind, name))));
            if (!snapshot.shows(key)) {
                throw FinderException.notFound(key);
            }
            List<Item> items = flag("withChannels", true) ? snapshot.having(key) : List.of();
            return RestCall.json(owners, out -> out.definition(key, null, items));
        });
    }

    private <T> T read(Function<StoreView, T> reader) {
        return store.read(call.visibility(), reader);
    }

    private Query query() {
        return Query.of(call.request().parameters(), call.settings());
    }

    private boolean flag(String parameter, boolean otherwise) {
        List<String> values = call.request().parameters().get(parameter);
        return values == null ? otherwise : Boolean.parseBoolean(values.get(0));
    }
}
