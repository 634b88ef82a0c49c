package io.kicker.services.finder.internal.item;

/** A property with its value, or a tag, whose value is empty. */
public record Label(Key key, String value) {
    public static Label property(String name, String value) {
        return new Label(Key.property(name), value);
    }

    public static Label tag(String name) {
        return new Label(Key.tag(name), "");
    }

    /** Throws a {@link FinderException} if the label cannot be stored. */
    public void check() {
        Texts.check(key.isTag() ? "a tag's name" : "a property's name", key.name(), Texts.MAX_NAME);
        if (!key.isTag() && !Texts.isStorable(value, Texts.MAX_VALUE)) {
            Texts.check("the value of " + key, value, Texts.MAX_VALUE);
        }
    }
}
