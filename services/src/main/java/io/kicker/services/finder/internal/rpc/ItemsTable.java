package io.kicker.services.finder.internal.rpc;

import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Items as an NTTable: {@code channelName}, {@code owner}, a column of text per property, and of booleans per tag. */
public final class ItemsTable {
    private static final int FIXED_COLUMNS = 2;
    private static final Limit CELLS = Limit.of("EPICS_KICKER_MAX_FINDER_CELLS", 20_000_000);
    private static final Pattern NOT_IN_A_FIELD_NAME = Pattern.compile("[^A-Za-z0-9_]");

    private ItemsTable() {}

    /** On request it has {@code owners} too: beside each label, the owner of that property or tag. */
    static Structure of(Listing listing, QueryArguments asked, Settings settings) {
        List<Item> items = listing.items();
        var columns = new LinkedHashMap<String, Array>();
        columns.put(
                "channelName", Array.wrap(STRING, items.stream().map(Item::name).toArray(String[]::new)));
        columns.put("owner", Array.wrap(STRING, items.stream().map(Item::owner).toArray(String[]::new)));
        var labels = new ArrayList<>(columns.keySet());
        var owners = new ArrayList<>(List.of("", ""));
        cells(items, settings).forEach((key, cells) -> {
            columns.put(
                    fieldName(key, columns),
                    asked.typed() && cells instanceof String[] texts
                            ? TypedColumns.of(texts)
                            : Array.wrap(key.isTag() ? BOOLEAN : STRING, cells));
            labels.add(key.name());
            owners.add(listing.owners().getOrDefault(key, ""));
        });
        Structure table = NormativeTypes.tableOf(columns).with("labels", labels);
        if (!asked.withOwners()) {
            return table;
        }
        StructureType extended =
                table.type().toBuilder().add("owners", STRING.array()).build();
        return extended.defaultValue().with(table.toMap()).with("owners", owners);
    }

    /** Reads back a table that the finder sent. */
    public static Listing toListing(Structure table) {
        Structure columns = table.getStructure("value");
        List<String> labels = table.getArray("labels").toStrings();
        List<String> names = columns.getArray("channelName").toStrings();
        List<String> itemOwners = columns.getArray("owner").toStrings();
        var owners = new TreeMap<LabelKey, String>();
        List<List<Label>> rows =
                names.stream().<List<Label>>map(name -> new ArrayList<>()).toList();
        for (int column = FIXED_COLUMNS; column < labels.size(); column++) {
            var cells = (Array) columns.get(column);
            LabelKey key = cells.elementType() == BOOLEAN
                    ? LabelKey.tag(labels.get(column))
                    : LabelKey.property(labels.get(column));
            owners.put(key, table.has("owners") ? table.getArray("owners").getString(column) : "");
            for (int row = 0; row < rows.size(); row++) {
                if (key.isTag()
                        ? cells.getLong(row) != 0
                        : !cells.getString(row).isEmpty()) {
                    rows.get(row).add(new Label(key, key.isTag() ? "" : cells.getString(row)));
                }
            }
        }
        var items = new ArrayList<Item>();
        for (int row = 0; row < rows.size(); row++) {
            items.add(new Item(names.get(row), itemOwners.get(row), rows.get(row)));
        }
        return new Listing(items, owners);
    }

    /** A {@code String[]} or {@code boolean[]} for each key that some item has, in order. */
    @SuppressWarnings("ReferenceEquality") // an equal key is only looked up
    private static Map<LabelKey, Object> cells(List<Item> items, Settings settings) {
        var cells = new HashMap<LabelKey, Object>();
        // Most items have the labels of the item before, so their columns need no look-up.
        var keys = new LabelKey[0];
        var columns = new Object[0];
        for (int row = 0; row < items.size(); row++) {
            List<Label> labels = items.get(row).labels();
            if (labels.size() > keys.length) {
                keys = new LabelKey[labels.size()];
                columns = new Object[labels.size()];
            }
            for (int place = 0; place < labels.size(); place++) {
                Label label = labels.get(place);
                if (label.key() != keys[place]) {
                    keys[place] = label.key();
                    columns[place] = cells.computeIfAbsent(
                            label.key(), key -> blankColumn(key, items.size(), cells.size(), settings));
                }
                Object column = columns[place];
                if (column instanceof String[] values) {
                    values[row] = label.value();
                } else {
                    ((boolean[]) column)[row] = true;
                }
            }
        }
        return new TreeMap<>(cells);
    }

    private static Object blankColumn(LabelKey key, int rows, int columnsSoFar, Settings settings) {
        if ((long) rows * columnsSoFar > settings.get(CELLS)) {
            throw FinderException.invalid("the table would have more than " + settings.describe(CELLS, "cells")
                    + "; choose columns with _show");
        } else if (key.isTag()) {
            return new boolean[rows];
        }
        var blanks = new String[rows];
        Arrays.fill(blanks, "");
        return blanks;
    }

    /** pvcall drops the connection at a field named like the tag {@code sys:SR}, so true names go in the labels. */
    private static String fieldName(LabelKey key, Map<String, Array> taken) {
        String plain = NOT_IN_A_FIELD_NAME.matcher(key.name()).replaceAll("_");
        String stem = Character.isDigit(plain.charAt(0)) ? "_" + plain : plain;
        String name = stem;
        for (int suffix = 2; taken.containsKey(name); suffix++) {
            name = stem + "_" + suffix;
        }
        return name;
    }
}
