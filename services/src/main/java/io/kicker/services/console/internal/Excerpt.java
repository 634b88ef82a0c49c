package io.kicker.services.console.internal;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Union;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts one value down to what a page can show. */
final class Excerpt {
    private static final String CUT = "…";
    private static final int LONGEST_TEXT = 4096;
    private static final int PREVIEW = 6;
    private static final int PLOTTED = 4096;
    private static final int LISTED = 200;
    private static final int TREE_CHARACTERS = 128 << 10;
    private static final int CHARACTERS_PER_NODE = 24;

    final boolean detailed;
    private int room;

    /** A row of a table needs only a preview, and a plot more. */
    Excerpt(boolean detailed) {
        this.detailed = detailed;
        room = detailed ? TREE_CHARACTERS : 0;
    }

    static String ofText(String text) {
        return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + CUT;
    }

    List<String> ofList(Array array) {
        var texts = new ArrayList<String>();
        for (int i = 0; i < Math.min(array.length(), LISTED) && (i < PREVIEW || room > 0); i++) {
            texts.add(spend(ofText(array.get(i).toString())));
        }
        return texts;
    }

    /**
     * The first elements as {@code value} and, for a plot, its points as {@code y}. Of a long array, those are the
     * lowest and highest of each stretch, so that no peak is lost, and {@code x} has their places.
     */
    Map<String, Object> ofNumbers(Array array) {
        int length = array.length();
        Array start = array.slice(0, Math.min(length, PREVIEW));
        Map<String, Object> members =
                Json.object("value", start.toList().stream().map(this::ofScalar).toList());
        if (detailed && length <= PLOTTED) {
            members.put("y", array);
        } else if (detailed) {
            List<Integer> places = extremes(array);
            members.put("x", places);
            members.put("y", places.stream().map(array::getDouble).toList());
        }
        return members;
    }

    private static List<Integer> extremes(Array array) {
        var places = new ArrayList<Integer>(PLOTTED);
        int stretches = PLOTTED / 2;
        for (long stretch = 0; stretch < stretches; stretch++) {
            int from = (int) (stretch * array.length() / stretches);
            int to = (int) ((stretch + 1) * array.length() / stretches);
            int lowest = from;
            int highest = to - 1;
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int i = from; i < to; i++) {
                double value = array.getDouble(i);
                if (value < low) {
                    low = value;
                    lowest = i;
                }
                if (value >= high) {
                    high = value;
                    highest = i;
                }
            }
            places.add(Math.min(lowest, highest));
            if (lowest != highest) {
                places.add(Math.max(lowest, highest));
            }
        }
        return places;
    }

    /** The first rows of an NTTable, each whole. A column that has no label is headed by its field's name. */
    Map<String, Object> ofTable(List<Object> labels, Structure table) {
        var headings = new ArrayList<String>();
        var columns = new ArrayList<Array>();
        for (int i = 0; i < Math.min(table.type().size(), LISTED); i++) {
            String label = i < labels.size() ? String.valueOf(labels.get(i)) : "";
            if (detailed && table.get(i) instanceof Array column) {
                headings.add(
                        spend(ofText(label.isBlank() ? table.type().field(i).name() : label)));
                columns.add(column);
            }
        }
        int length = columns.stream().mapToInt(Array::length).max().orElse(0);
        var rows = new ArrayList<List<Object>>();
        for (int row = 0; row < Math.min(length, LISTED) && room > 0; row++) {
            var cells = new ArrayList<Object>();
            for (Array column : columns) {
                room -= CHARACTERS_PER_NODE;
                cells.add(row < column.length() ? ofScalar(column.get(row)) : "");
            }
            rows.add(cells);
        }
        return Json.object(
                "labels",
                headings,
                "rows",
                rows,
                "length",
                length,
                "width",
                table.type().size());
    }

    /** Any value as maps, lists and text, with an ellipsis wherever something is left out. */
    Object ofTree(@Nullable Object value) {
        if (room <= 0) {
            return CUT;
        } else if (value instanceof Structure structure) {
            var fields = new LinkedHashMap<String, Object>();
            for (int i = 0; i < structure.type().size() && room > 0; i++) {
                fields.put(spend(ofText(structure.type().field(i).name())), ofTree(structure.get(i)));
            }
            if (fields.size() < structure.type().size()) {
                fields.put(CUT, CUT);
            }
            return fields;
        } else if (value instanceof Array array) {
            var items = new ArrayList<Object>();
            for (int i = 0; i < Math.min(array.length(), LISTED) && room > 0; i++) {
                room -= CHARACTERS_PER_NODE;
                items.add(ofTree(array.get(i)));
            }
            if (items.size() < array.length()) {
                items.add(CUT);
            }
            return items;
        } else if (value instanceof Any any) {
            return ofTree(any.value());
        } else if (value instanceof Union union) {
            return ofTree(union.value());
        }
        return ofScalar(value);
    }

    /** An integer goes as text, because JavaScript's numbers cannot hold all those of 64 bits. */
    private Object ofScalar(@Nullable Object value) {
        return value instanceof Double || value instanceof Float ? value : spend(ofText(String.valueOf(value)));
    }

    private String spend(String text) {
        room -= text.length() + CHARACTERS_PER_NODE;
        return text;
    }
}
