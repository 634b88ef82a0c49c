package io.kicker.services.finder.internal.item;

/** Names a property or a tag. Case counts. */
public record Key(Kind kind, String name) implements Comparable<Key> {
    public static Key property(String name) {
        return new Key(Kind.PROPERTY, name);
    }

    public static Key tag(String name) {
        return new Key(Kind.TAG, name);
    }

    public boolean isTag() {
        return kind == Kind.TAG;
    }

    /** Properties come before tags, each in order of name. */
    @Override
    public int compareTo(Key other) {
        return kind == other.kind ? Texts.compare(name, other.name) : kind.compareTo(other.kind);
    }

    @Override
    public String toString() {
        return kind + " " + Texts.quote(name);
    }
}
