package io.kicker.services.console.internal;

import io.kicker.ioc.http.WebSocketSession;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The live values of one page. The page sends all that it wants, as {@code {"watch": [NAME...], "detail": [NAME...]}},
 * whenever that changes. It is sent arrays of readings, and an empty one each second as a heartbeat.
 */
final class LivePage implements WebSocketSession {
    private static final Limit MOST_PVS = Limit.of("EPICS_KICKER_MAX_CONSOLE_PVS", 500);

    /** The page has no more plots than this. */
    private static final int MOST_IN_DETAIL = 8;

    private static final int LONGEST_NAME = 1000;

    /** A message ends with the reading that takes it past this length. */
    private static final int MESSAGE_CHARACTERS = 128 << 10;

    private static final long BEAT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final BrowserUser visitor;
    private final Settings settings;
    private final Map<String, WatchedPv> byName = new HashMap<>();

    /** A PV that has been polled goes to the back, so that busy PVs cannot starve the others. */
    private final Deque<WatchedPv> turns = new ArrayDeque<>();

    private long lastBeat = System.nanoTime() - BEAT_NANOS;

    LivePage(BrowserUser visitor, Settings settings) {
        this.visitor = visitor;
        this.settings = settings;
    }

    @Override
    public void receive(String message) {
        if (!(JsonReader.read(message, settings) instanceof Map<?, ?> request)) {
            throw new IllegalArgumentException("a message is a JSON object");
        }
        Set<String> detailed = names(request.get("detail"));
        Set<String> wanted = names(request.get("watch"));
        wanted.addAll(detailed);
        settings.check(MOST_PVS, wanted.size(), "a page watches at most", "PVs");
        if (detailed.size() > MOST_IN_DETAIL) {
            throw new IllegalArgumentException("a page plots at most " + MOST_IN_DETAIL + " PVs");
        }
        for (String name : List.copyOf(byName.keySet())) {
            if (!wanted.contains(name)) {
                Objects.requireNonNull(byName.remove(name)).close();
            }
        }
        turns.clear();
        for (String name : wanted) {
            WatchedPv pv = byName.computeIfAbsent(name, key -> new WatchedPv(key, visitor));
            pv.want(detailed.contains(name));
            turns.add(pv);
        }
    }

    private static Set<String> names(@Nullable Object member) {
        var names = new LinkedHashSet<String>();
        if (!(Objects.requireNonNullElse(member, List.of()) instanceof List<?> items)) {
            throw new IllegalArgumentException("'watch' and 'detail' are arrays of names");
        }
        for (Object item : items) {
            if (!(item instanceof String name) || name.length() > LONGEST_NAME) {
                throw new IllegalArgumentException("a name is a string of at most " + LONGEST_NAME + " characters");
            }
            names.add(name);
        }
        return names;
    }

    @Override
    public @Nullable String poll() {
        boolean beat = System.nanoTime() - lastBeat >= BEAT_NANOS;
        if (beat) {
            lastBeat = System.nanoTime();
            turns.forEach(WatchedPv::retry);
        }
        var message = new StringJoiner(",", "[", "]");
        boolean any = false;
        for (int left = turns.size(); left > 0 && message.length() < MESSAGE_CHARACTERS; left--) {
            WatchedPv pv = turns.remove();
            turns.add(pv);
            Map<String, Object> update = pv.nextMessage();
            if (update != null) {
                message.add(PvJson.write(update));
                any = true;
            }
        }
        return any || beat ? message.toString() : null;
    }

    @Override
    public void close() {
        byName.values().forEach(WatchedPv::close);
    }
}
