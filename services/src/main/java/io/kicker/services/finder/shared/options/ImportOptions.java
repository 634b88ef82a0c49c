package io.kicker.services.finder.shared.options;

import org.jspecify.annotations.Nullable;

/**
 * How files are imported.
 *
 * @param owner for rows that give none; if null, an item keeps its owner and a new one gets the user's login name
 * @param replace whether an imported item loses the properties and tags that the files do not give it
 */
public record ImportOptions(TableOptions table, @Nullable String owner, OnConflict onConflict, boolean replace) {
    public static final ImportOptions DEFAULT = new ImportOptions(TableOptions.NONE, null, OnConflict.REFUSE, false);

    /** What happens when two rows give one PV's property different values. */
    public enum OnConflict {
        REFUSE,
        FIRST,
        LAST,
        /** Keeps each different value, with semicolons between them. */
        JOIN
    }
}
