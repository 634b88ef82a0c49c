package io.kicker.pva.shared;

import io.kicker.pvdata.Array;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The two arrays of strings that one side of a connection handled last, with their bytes. Every get repeats a
 * gather's names or an enum's labels, and strings cost many times what numbers do to encode and decode.
 */
final class RecentStrings {
    /** Longer ones are not kept, which bounds what a connection holds. */
    static final int MOST_BYTES = 256 << 10;

    private @Nullable Entry newer;
    private @Nullable Entry older;

    /** An array, and the bytes of its elements. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
    record Entry(Array strings, byte[] bytes, boolean bigEndian) {}

    @Nullable
    Entry find(boolean bigEndian, Predicate<Entry> wanted) {
        if (newer != null && newer.bigEndian() == bigEndian && wanted.test(newer)) {
            return newer;
        }
        if (older != null && older.bigEndian() == bigEndian && wanted.test(older)) {
            keep(older);
            return newer;
        }
        return null;
    }

    void keep(Entry entry) {
        older = newer;
        newer = entry;
    }
}
