package io.kicker.services.finder.internal.item;

/** Names a property or a tag. Case counts. */
public record LabelKey(LabelKind kind, String name) implements Comparable<LabelKey> {
    public static LabelKey property(String name) {
        return new LabelKey(LabelKind.PROPERTY, name);
    }

    public static LabelKey tag(String name) {
        return new LabelKey(LabelKind.TAG, name);
    }

    public boolean isTag() {
        return kind == LabelKind.TAG;
    }

    /** Properties come before tags, each in order of name. */
    @Override
    public int compareTo(LabelKey other) {
        if (this == other) {
            return 0;
        }
        return kind == other.kind ? ItemTexts.compare(name, other.name) : kind.compareTo(other.kind);
    }

    /** Written out, since a write compares keys many times for each item, and a record's own method is slow to warm up. */
    @Override
    public boolean equals(Object other) {
        return other instanceof LabelKey key && kind == key.kind && name.equals(key.name);
    }

    @Override
    public int hashCode() {
        return 2 * name.hashCode() + (isTag() ? 1 : 0);
    }

    @Override
    public String toString() {
        return kind + " " + ItemTexts.quote(name);
    }
}
