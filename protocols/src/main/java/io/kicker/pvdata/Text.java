package io.kicker.pvdata;

import org.jspecify.annotations.Nullable;

/** Writes types and values as indented text, in the layout that pvinfo and pvget use. */
final class Text {
    private static final int BRIEF = 60;
    private static final String INDENT = "    ";

    private Text() {}

    /** A value cut short, for a message. */
    static String brief(@Nullable Object value) {
        if (value instanceof Array || value instanceof Structure) {
            return value instanceof Array ? "an array" : "a structure";
        }
        String text = String.valueOf(value);
        String cut = text.length() > BRIEF ? text.substring(0, BRIEF) + "..." : text;
        return value instanceof CharSequence ? '"' + cut + '"' : cut;
    }

    static String tree(Type type, @Nullable Object value) {
        var out = new StringBuilder();
        append(out, "", type, "", value);
        return out.substring(0, out.length() - 1);
    }

    static String name(Type type) {
        if (type instanceof StructureType structure) {
            return structure.id().isEmpty() ? "structure" : structure.id();
        }
        if (type instanceof UnionType union) {
            return union.id().isEmpty() ? "union" : union.id();
        }
        return type instanceof ArrayType array ? name(array.element()) + "[]" : type.toString();
    }

    private static void append(StringBuilder out, String indent, Type type, String name, @Nullable Object value) {
        out.append(indent).append(name(type)).append(name.isEmpty() ? "" : " " + name);
        Type element = type instanceof ArrayType array ? array.element() : type;
        if (element instanceof ScalarType) {
            out.append(value == null ? "" : " " + value).append('\n');
            return;
        }
        out.append('\n');
        String inner = indent + INDENT;
        if (value instanceof Array array) {
            array.toList().forEach(item -> append(out, inner, element, "", item));
        } else if (value instanceof Any any && any.type() != null) {
            append(out, inner, any.type(), "", any.value());
        } else if (value instanceof Union union) {
            if (union.selector() >= 0) {
                Field member = union.type().members().get(union.selector());
                append(out, inner, member.type(), member.name(), union.value());
            }
        } else if (element instanceof UnionType union) {
            union.members().forEach(member -> append(out, inner, member.type(), member.name(), null));
        } else if (element instanceof StructureType structure) {
            for (int i = 0; i < structure.size(); i++) {
                Field field = structure.field(i);
                append(out, inner, field.type(), field.name(), value instanceof Structure s ? s.get(i) : null);
            }
        }
    }
}
