package io.kicker.cli.internal.client;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import io.kicker.text.Columns;
import io.kicker.text.Printable;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Text for a terminal. Nothing that a server sends can move the cursor. */
final class TerminalText {
    private TerminalText() {}

    static String escape(String text) {
        return Printable.whole(text.replace("\n", "\\n"));
    }

    static String address(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    /** A type or a structure, a field to a line. */
    static String tree(Object value, String indent) {
        return value.toString().lines().map(line -> indent + escape(line)).collect(Collectors.joining("\n"));
    }

    /** An NTTable in columns; anything else as a tree. */
    static String structure(Structure value, String indent) {
        boolean table = NormativeTypes.is(value.type(), "NTTable")
                && value.has("value")
                && value.get("value") instanceof Structure columns
                && columns.toMap().values().stream().allMatch(Array.class::isInstance);
        return table ? table(value, indent) : tree(value, indent);
    }

    private static String table(Structure table, String indent) {
        Structure columns = table.getStructure("value");
        List<Object> labels =
                table.has("labels") && table.get("labels") instanceof Array given ? given.toList() : List.of();
        var rows = new ArrayList<List<String>>();
        for (int i = 0; i < columns.type().size(); i++) {
            var cells = new ArrayList<Object>(((Array) columns.get(i)).toList());
            cells.add(
                    0,
                    i < labels.size() ? labels.get(i) : columns.type().field(i).name());
            for (int row = 0; row < cells.size(); row++) {
                if (row == rows.size()) {
                    rows.add(new ArrayList<>(Collections.nCopies(columns.type().size(), "")));
                }
                rows.get(row).set(i, escape(cells.get(row).toString()));
            }
        }
        return Columns.align(rows).map(indent::concat).collect(Collectors.joining("\n"));
    }
}
