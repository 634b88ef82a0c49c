package io.kicker.services.finder.internal.rest;

import io.kicker.ioc.http.WebResponse;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.json.JsonEntry;
import io.kicker.services.finder.internal.json.JsonInput;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.Transaction;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Writes to {@code /channels}. A PUT replaces a channel's properties and tags, and a POST adds to them. */
record ChannelWrites(Store store, RestCall call, User user) {
    WebResponse answer() throws IOException {
        user.requireRole(Role.CHANNEL);
        return switch (call.shape()) {
            case "PUT", "POST" ->
                writeAll(call.body(JsonInput::entries).stream()
                        .map(JsonEntry::toItem)
                        .toList());
            case "PUT/*", "POST/*" -> writeOne(call.body(JsonInput::entry).toItem());
            case "DELETE" -> deleteAll(call.body(JsonInput::names));
            case "DELETE/*" -> deleteOne();
            default -> throw RestCall.noSuchResource();
        };
    }

    /** In a list, a channel that exists keeps its owner. */
    private WebResponse writeAll(List<Item> sent) {
        return store.write(transaction -> {
            var written = new ArrayList<Item>();
            transaction.forEach(sent, Item::name, item -> {
                Item old = transaction.get(item.name());
                written.add(write(transaction, old, old == null ? item : item.ownedBy(old.owner())));
            });
            return RestCall.json(transaction.owners(), out -> out.items(written));
        });
    }

    /** A name in the body other than the path's renames the channel. */
    private WebResponse writeOne(Item sent) {
        return store.write(transaction -> {
            String name = call.name(sent.name(), candidate -> transaction.get(candidate) != null);
            Item named = transaction.get(name);
            Item target = transaction.get(sent.name());
            if (named != null && target != null && !name.equals(sent.name())) {
                throw new FinderException(
                        Reason.NAME_TAKEN,
                        "cannot rename " + Item.describe(name) + ": " + Item.describe(sent.name()) + " exists");
            }
            transaction.remove(name);
            Item written = write(transaction, named == null ? target : named, sent);
            return RestCall.json(transaction.owners(), out -> out.item(written));
        });
    }

    private Item write(Transaction transaction, @Nullable Item old, Item sent) {
        sent.check();
        requireOwner(sent);
        Item written = sent;
        if (old != null) {
            requireOwner(old);
            boolean merges = call.request().method().equals("POST");
            if (!(merges && old.name().equals(sent.name())) && call.visibility().hides(old)) {
                throw new FinderException(
                        Reason.NO_ACCESS,
                        "cannot replace or rename " + Item.describe(old.name())
                                + ", as access rules hide its properties and tags from you; a POST adds to them");
            } else if (merges) {
                written = new Item(sent.name(), sent.owner(), old.labels()).with(sent.labels());
            }
        }
        transaction.put(written);
        return call.visibility().shown(written);
    }

    private WebResponse deleteAll(List<String> names) {
        var deleted = new AtomicInteger();
        store.change(transaction -> transaction.forEach(names, name -> name, name -> {
            Item item = transaction.get(name);
            if (item != null) {
                delete(transaction, item);
                deleted.incrementAndGet();
            }
        }));
        return RestCall.json(deleted.get());
    }

    private WebResponse deleteOne() {
        store.change(transaction -> delete(transaction, call.channel(0, transaction::get)));
        return RestCall.done();
    }

    private void delete(Transaction transaction, Item item) {
        requireOwner(item);
        transaction.remove(item.name());
    }

    private void requireOwner(Item item) {
        user.requireOwner(item.owner(), Item.describe(item.name()));
    }
}
