package io.kicker.proxy.shared;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest searches that were passed on, under numbers of the proxy's own, since clients' numbers collide. */
final class PendingSearches<T> {
    private static final int REMEMBERED = 1 << 16;

    private final Map<Integer, T> searches = new HashMap<>();
    private int last;

    int add(T search) {
        searches.remove(++last - REMEMBERED);
        searches.put(last, search);
        return last;
    }

    @Nullable
    T get(int number) {
        return searches.get(number);
    }
}
