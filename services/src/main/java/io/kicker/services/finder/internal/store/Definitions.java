package io.kicker.services.finder.internal.store;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The properties and tags that exist, with the ids by which items refer to them. Ids are never used twice. Readers
 * share one instance until the store's revision changes; a writer changes a {@link #copy}.
 */
final class Definitions {
    static final Definitions UNREAD = new Definitions(-1);

    private static final Limit DEFINITIONS = Limit.of("EPICS_KICKER_MAX_FINDER_DEFINITIONS", 100_000);

    private final long revision;
    private final SortedMap<LabelKey, String> owners = new TreeMap<>();
    private final Map<LabelKey, Integer> ids = new HashMap<>();
    private final List<@Nullable LabelKey> keysById = new ArrayList<>();

    private Definitions(long revision) {
        this.revision = revision;
    }

    /** The definitions as the transaction sees them. */
    Definitions refreshed(Sql sql) {
        long[] current = {0};
        sql.select("SELECT version, definitions_revision FROM kicker_finder", List.of(), row -> {
            Schema.refuseNewer(row.getInt(1));
            current[0] = row.getLong(2);
        });
        if (current[0] == revision) {
            return this;
        }
        var fresh = new Definitions(current[0]);
        sql.select("SELECT id, is_tag, name, owner FROM kicker_finder_definition", List.of(), row -> {
            String name = row.getString(3);
            fresh.remember(
                    row.getInt(1), row.getInt(2) == 1 ? LabelKey.tag(name) : LabelKey.property(name), row.getString(4));
        });
        return fresh;
    }

    Definitions copy() {
        var copy = new Definitions(UNREAD.revision);
        owners.forEach((key, owner) -> copy.remember(idOf(key), key, owner));
        return copy;
    }

    SortedMap<LabelKey, String> owners() {
        return Collections.unmodifiableSortedMap(owners);
    }

    int idOf(LabelKey key) {
        Integer id = ids.get(key);
        if (id == null) {
            throw FinderException.notFound(key);
        }
        return id;
    }

    @Nullable
    LabelKey keyOf(int id) {
        return id < keysById.size() ? keysById.get(id) : null;
    }

    /** Renames {@code from} to {@code to} and sets its owner, or creates {@code to}. The keys may be equal. */
    void define(Sql sql, LabelKey from, LabelKey to, String owner, Settings settings) {
        ItemTexts.check("a " + to.kind() + "'s name", to.name(), ItemTexts.MAX_NAME);
        ItemTexts.check("the owner of " + to, owner, ItemTexts.MAX_NAME);
        Integer id = ids.get(from);
        if (id != null && from.equals(to) && owner.equals(owners.get(to))) {
            return;
        } else if (id != null) {
            forget(from);
            sql.execute("UPDATE kicker_finder_definition SET name = ?, owner = ? WHERE id = ?", to.name(), owner, id);
        } else if (ids.size() < settings.get(DEFINITIONS)) {
            sql.execute("UPDATE kicker_finder SET last_definition = last_definition + 1");
            id = sql.selectInt("SELECT last_definition FROM kicker_finder");
            sql.execute(
                    "INSERT INTO kicker_finder_definition VALUES (?,?,?,?)", id, to.isTag() ? 1 : 0, to.name(), owner);
        } else {
            throw FinderException.invalid(
                    "a directory has at most " + settings.describe(DEFINITIONS, "properties and tags"));
        }
        remember(id, to, owner);
        revise(sql);
    }

    void undefine(Sql sql, LabelKey key) {
        sql.execute("DELETE FROM kicker_finder_definition WHERE id = ?", idOf(key));
        forget(key);
        revise(sql);
    }

    static void revise(Sql sql) {
        sql.execute("UPDATE kicker_finder SET definitions_revision = definitions_revision + 1");
    }

    private void remember(int id, LabelKey key, String owner) {
        owners.put(key, owner);
        ids.put(key, id);
        while (keysById.size() <= id) {
            keysById.add(null);
        }
        keysById.set(id, key);
    }

    private void forget(LabelKey key) {
        keysById.set(idOf(key), null);
        ids.remove(key);
        owners.remove(key);
    }
}
