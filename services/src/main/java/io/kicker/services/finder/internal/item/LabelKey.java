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
        return kind == other.kind ? ItemTexts.compare(name, other.name) : kind.compareTo(other.kind);
    }

    @Override
    public String toString() {
        return kind + " " + ItemTexts.quote(name);
    }
}
