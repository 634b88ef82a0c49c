package io.kicker.services.finder.internal.item;

/** A property with its value, or a tag, whose value is empty. */
public record Label(LabelKey key, String value) {
    public static Label property(String name, String value) {
        return new Label(LabelKey.property(name), value);
    }

    public static Label tag(String name) {
        return new Label(LabelKey.tag(name), "");
    }

    /** Throws a {@link FinderException} if the label cannot be stored. */
    public void check() {
        ItemTexts.check(key.isTag() ? "a tag's name" : "a property's name", key.name(), ItemTexts.MAX_NAME);
        if (!key.isTag() && !ItemTexts.isStorable(value, ItemTexts.MAX_VALUE)) {
            ItemTexts.check("the value of " + key, value, ItemTexts.MAX_VALUE);
        }
    }
}
