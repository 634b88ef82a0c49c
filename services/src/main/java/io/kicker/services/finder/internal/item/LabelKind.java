package io.kicker.services.finder.internal.item;

import java.util.Locale;

/** The two sorts of label: a property has a value, and a tag has none. */
public enum LabelKind {
    PROPERTY,
    TAG;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
