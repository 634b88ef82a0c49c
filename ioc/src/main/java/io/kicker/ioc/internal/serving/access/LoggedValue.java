package io.kicker.ioc.internal.serving.access;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Union;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes values for the log: on one line, at a bounded cost, and so that no text can pass for anything but text. */
final class LoggedValue {
    /** About how long a value may grow before the rest is left out. */
    static final int CHARACTERS = 500;

    private static final int ELEMENTS = 16;

    private final StringBuilder out = new StringBuilder();

    private LoggedValue() {}

    static String of(@Nullable Object value) {
        var shown = new LoggedValue();
        shown.add(value);
        return shown.out.toString();
    }

    /** Only some of a structure's fields. */
    static String of(Structure value, ChangeSet fields) {
        var shown = new LoggedValue();
        shown.add(value, fields, 0);
        return shown.out.toString();
    }

    static void quote(String text, StringBuilder out) {
        out.append('"');
        int shown = Math.min(text.length(), CHARACTERS);
        int plainFrom = 0;
        for (int i = 0; i < shown; i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append(text, plainFrom, i).append('\\');
                plainFrom = i;
            } else if (c < ' ' || c > '~') {
                out.append(text, plainFrom, i);
                plainFrom = i + 1;
                // Beyond ASCII too, since the stream's character set may turn any of those into a query mark.
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        out.append(text, plainFrom, shown).append(shown < text.length() ? "\"..." : "\"");
    }

    private void add(@Nullable Object value) {
        if (value instanceof String text) {
            quote(text, out);
        } else if (value instanceof Array array) {
            add(array);
        } else if (value instanceof Structure structure) {
            add(structure, ChangeSet.ALL, 0);
        } else if (value instanceof Any any) {
            add(any.value());
        } else if (value instanceof Union union) {
            add(union.value());
        } else {
            out.append(value);
        }
    }

    private void add(Array array) {
        out.append('[');
        for (int i = 0; i < array.length(); i++) {
            out.append(i == 0 ? "" : ",");
            if (i == ELEMENTS || out.length() > CHARACTERS) {
                out.append("...").append(array.length() - i).append(" more");
                break;
            }
            add(array.get(i));
        }
        out.append(']');
    }

    private void add(Structure structure, ChangeSet fields, int offset) {
        StructureType type = structure.type();
        boolean whole = fields.has(offset);
        int start = out.append('{').length();
        for (int i = 0; i < type.size(); i++) {
            int from = offset + type.offset(i);
            int to = offset + (i + 1 < type.size() ? type.offset(i + 1) : type.span());
            if (!whole && !fields.hasAny(from, to)) {
                continue;
            }
            out.append(out.length() == start ? "" : ",");
            if (out.length() > CHARACTERS) {
                out.append("...");
                break;
            }
            quote(type.field(i).name(), out);
            out.append(':');
            if (!whole && type.field(i).type() instanceof StructureType) {
                add((Structure) structure.get(i), fields, from);
            } else {
                add(structure.get(i));
            }
        }
        out.append('}');
    }
}
