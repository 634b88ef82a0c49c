package io.kicker.services.finder.internal.table;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;

/** Receives the items and definitions of an imported file. */
public interface Sink {
    /** An item, whose owner is empty if the file gives none. */
    void item(int line, Item item);

    /** The owner of a property or tag, which need not be on any item. */
    default void definition(LabelKey key, String owner) {}

    /** Something that the reader decided, and that the user should know. */
    default void note(String message) {}
}
