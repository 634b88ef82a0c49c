package io.kicker.services.finder.internal.table;

import io.kicker.ioc.file.Table;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Tells the user what was done with rows that were not simply imported, and names each one's line. */
final class LineNotes {
    private final Map<String, BitSet> linesByNote = new LinkedHashMap<>();

    void add(Table.Row row, String note) {
        linesByNote.computeIfAbsent(note, unused -> new BitSet()).set(row.line());
    }

    void sendTo(Sink sink) {
        linesByNote.forEach((note, lines) -> sink.note(ranges(lines) + ": " + note));
    }

    private static String ranges(BitSet lines) {
        var ranges = new StringJoiner(", ", lines.cardinality() == 1 ? "line " : "lines ", "");
        for (int first = lines.nextSetBit(0); first >= 0; ) {
            int last = lines.nextClearBit(first) - 1;
            ranges.add(first == last ? String.valueOf(first) : first + "-" + last);
            first = lines.nextSetBit(last + 1);
        }
        return ranges.toString();
    }
}
