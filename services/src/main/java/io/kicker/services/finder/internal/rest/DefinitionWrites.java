package io.kicker.services.finder.internal.rest;

import io.kicker.ioc.http.WebResponse;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.IocLabels;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.json.JsonEntry;
import io.kicker.services.finder.internal.json.JsonInput;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.Transaction;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes to {@code /properties} or {@code /tags}. A PUT leaves the label on just the channels that it lists, and a
 * POST adds those. Nothing else about a listed channel changes, whatever the body says of it.
 *
 * <p>What IOCs have defined is shared: users may put it on their own channels, as a recceiver does {@code pvStatus}.
 */
record DefinitionWrites(Store store, RestCall call, User user, LabelKind kind) {
    /** A definition, and the channels that a request put it on. */
    private record Written(LabelKey key, List<Item> items) {}

    WebResponse answer() throws IOException {
        user.requireRole(kind == LabelKind.TAG ? Role.TAG : Role.PROPERTY);
        return switch (call.shape()) {
            case "PUT", "POST" -> writeAll(call.body(JsonInput::entries));
            case "PUT/*", "POST/*" -> writeOne(call.body(JsonInput::entry));
            case "PUT/*/*" -> attachOne();
            case "DELETE/*" -> delete();
            case "DELETE/*/*" -> detach();
            case "DELETE" -> RestCall.wrongMethod("GET, PUT, POST");
            case "POST/*/*" -> RestCall.wrongMethod("PUT, DELETE");
            default -> throw RestCall.noSuchResource();
        };
    }

    /** In a list, a definition that exists keeps its owner. */
    private WebResponse writeAll(List<JsonEntry> sent) {
        return store.write(transaction -> {
            for (JsonEntry entry : sent) {
                LabelKey key = key(entry.name());
                define(transaction, key, key, transaction.owners().getOrDefault(key, entry.owner()));
            }
            List<Written> all =
                    sent.stream().map(entry -> attach(transaction, entry)).toList();
            return RestCall.json(transaction.owners(), out -> {
                out.generator().writeStartArray();
                for (Written written : all) {
                    out.definition(written.key(), null, written.items());
                }
                out.generator().writeEndArray();
            });
        });
    }

    /** A name in the body other than the path's renames the definition. */
    private WebResponse writeOne(JsonEntry sent) {
        return store.write(transaction -> {
            LabelKey named =
                    key(call.name(sent.name(), name -> transaction.owners().containsKey(key(name))));
            LabelKey target = key(sent.name());
            define(transaction, transaction.owners().containsKey(named) ? named : target, target, sent.owner());
            Written written = attach(transaction, sent);
            return RestCall.json(transaction.owners(), out -> out.definition(target, null, written.items()));
        });
    }

    private void define(Transaction transaction, LabelKey old, LabelKey key, String owner) {
        // A client that is not shown a definition will try to create it. That must not take it off its channels.
        if (old.equals(key)
                && isShared(transaction, key)
                && (call.request().method().equals("POST")
                        || !transaction.snapshot(call.visibility()).shows(key))) {
            return;
        }
        ItemTexts.check("the owner of " + key, owner, ItemTexts.MAX_NAME);
        user.requireOwner(owner, key);
        String oldOwner = transaction.owners().get(old);
        if (oldOwner != null) {
            user.requireOwner(oldOwner, old);
            if (call.request().method().equals("PUT")) {
                transaction.strip(old);
            }
        }
        if (old.equals(key)) {
            transaction.define(key, owner);
        } else {
            transaction.rename(old, key, owner);
        }
    }

    private Written attach(Transaction transaction, JsonEntry sent) {
        LabelKey key = key(sent.name());
        var items = new ArrayList<Item>();
        transaction.forEach(sent.channels(), JsonEntry::name, channel -> {
            Item item = transaction.get(channel.name());
            if (item == null) {
                FinderException missing = FinderException.notFound(Item.describe(channel.name()));
                throw key.isTag() ? missing : FinderException.invalid(String.valueOf(missing.getMessage()));
            }
            items.add(attach(transaction, item, channel.label(key)));
        });
        return new Written(key, items);
    }

    private Item attach(Transaction transaction, Item item, Label label) {
        requireOwnerIfShared(transaction, label.key(), item);
        transaction.put(item.with(List.of(label)));
        return new Item(item.name(), item.owner(), label);
    }

    private WebResponse attachOne() throws IOException {
        JsonEntry sent = kind == LabelKind.TAG ? null : call.body(JsonInput::entry);
        return store.write(transaction -> {
            LabelKey key = usableKey(transaction);
            if (sent != null && !sent.name().equals(key.name())) {
                throw FinderException.invalid("the body must be " + key + ", with its value");
            }
            var label = new Label(key, sent == null ? "" : sent.value());
            Item item = attach(transaction, call.channel(1, transaction::get), label);
            return RestCall.json(transaction.owners(), out -> out.definition(key, label.value(), List.of(item)));
        });
    }

    private WebResponse detach() {
        store.change(transaction -> {
            LabelKey key = usableKey(transaction);
            Item item = call.channel(1, transaction::get);
            requireOwnerIfShared(transaction, key, item);
            transaction.put(item.without(key));
        });
        return RestCall.done();
    }

    private WebResponse delete() {
        store.change(transaction -> {
            LabelKey key = usableKey(transaction);
            if (isShared(transaction, key)) {
                user.requireOwner(IocLabels.OWNER, key);
            }
            transaction.undefine(key);
        });
        return RestCall.done();
    }

    /** The definition in the path, which must exist and be the user's or shared. */
    private LabelKey usableKey(Transaction transaction) {
        LabelKey key = key(call.name(0, name -> transaction.owners().containsKey(key(name))));
        String owner = transaction.owners().get(key);
        if (owner == null) {
            throw FinderException.notFound(key);
        } else if (!isShared(transaction, key)) {
            user.requireOwner(owner, key);
        }
        return key;
    }

    /** Whether IOCs own a definition, so that the user may only put it on their own channels. */
    private boolean isShared(Transaction transaction, LabelKey key) {
        return IocLabels.OWNER.equals(transaction.owners().get(key))
                && !key.equals(IocLabels.RESTRICTED)
                && !user.actsFor(IocLabels.OWNER);
    }

    private void requireOwnerIfShared(Transaction transaction, LabelKey key, Item item) {
        if (isShared(transaction, key)) {
            user.requireOwner(item.owner(), Item.describe(item.name()));
        }
    }

    private LabelKey key(String name) {
        return new LabelKey(kind, name);
    }
}
