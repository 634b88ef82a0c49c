package io.kicker.services.gather.internal;

import io.kicker.limit.Limit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The gathers that exist. Any thread may look one up; changes may block, and are made one at a time. */
final class GatherRegistry implements AutoCloseable {
    private static final Limit GATHERS = Limit.of("EPICS_KICKER_MAX_GATHERS", 10_000);
    private static final Limit MEMBERS = Limit.of("EPICS_KICKER_MAX_GATHER_TOTAL_MEMBERS", 2_000_000);

    /** How long a gather lasts. */
    enum Lifetime {
        /** Until nobody has used it for a while. */
        TEMPORARY,
        /** Until it is deleted, across restarts. */
        KEPT,
        /** For as long as the operator's file names it. */
        DECLARED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Entry(Gather gather, Lifetime lifetime) {
        GatherDefinition definition() {
            return gather.definition();
        }
    }

    private final GatherContext context;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicLong revision = new AtomicLong();

    /** Kept gathers whose names another server had at the start. They stay in the store for the next. */
    private final Map<String, GatherDefinition> unserved = new HashMap<>();

    GatherRegistry(GatherContext context) {
        this.context = context;
    }

    @Nullable
    Entry find(String name) {
        return entries.get(name);
    }

    /** Moves whenever a gather is added or removed. */
    long revision() {
        return revision.get();
    }

    Entry require(String name) {
        Entry entry = find(name);
        if (entry == null) {
            throw new IllegalArgumentException("there is no gather named " + name);
        }
        return entry;
    }

    List<Entry> all() {
        return entries.values().stream()
                .sorted(Comparator.comparing(entry -> entry.definition().name()))
                .toList();
    }

    /** Adds a gather from a file. */
    synchronized void restore(GatherDefinition definition, Lifetime lifetime) {
        if (existing(definition) == null) {
            checkNew(definition);
            start(definition, lifetime);
        }
    }

    synchronized void keepUnserved(GatherDefinition definition) {
        unserved.put(definition.name(), definition);
    }

    /** Adds a client's gather, unless the same one exists. It is on disk before this returns, if it is to be kept. */
    synchronized Entry create(GatherDefinition definition, boolean keep) throws IOException {
        Entry entry = existing(definition);
        if (entry == null) {
            checkNew(definition);
        } else if (!keep || entry.lifetime() != Lifetime.TEMPORARY) {
            entry.gather().markUsed();
            return entry;
        }
        if (keep) {
            List<GatherDefinition> kept = keptExcept(definition.name());
            kept.add(definition);
            save(kept);
        }
        Lifetime lifetime = keep ? Lifetime.KEPT : Lifetime.TEMPORARY;
        if (entry == null) {
            return start(definition, lifetime);
        }
        entries.put(definition.name(), new Entry(entry.gather(), lifetime));
        return require(definition.name());
    }

    /** Gives the gather, if it was being served. */
    synchronized List<Entry> delete(String name) throws IOException {
        if (unserved.containsKey(name)) {
            save(keptExcept(name));
            unserved.remove(name);
            return List.of();
        }
        Entry entry = require(name);
        if (entry.lifetime() == Lifetime.DECLARED) {
            throw new IllegalArgumentException(name + " is declared in the IOC's files, so it cannot be deleted");
        }
        if (entry.lifetime() == Lifetime.KEPT) {
            save(keptExcept(name));
        }
        remove(entry);
        return List.of(entry);
    }

    /** Deletes what has expired, and starts afresh a gather one of whose members has appeared in this IOC. */
    synchronized void tidy() {
        for (Entry entry : all()) {
            if (entry.lifetime() == Lifetime.TEMPORARY && entry.gather().hasExpired()) {
                remove(entry);
            } else if (entry.gather().hasNewLocalMember()) {
                start(entry.definition(), entry.lifetime());
                entry.gather().close();
            }
        }
    }

    private Entry start(GatherDefinition definition, Lifetime lifetime) {
        var entry = new Entry(new Gather(definition, context, lifetime == Lifetime.DECLARED), lifetime);
        entries.put(definition.name(), entry);
        revision.incrementAndGet();
        return entry;
    }

    private void remove(Entry entry) {
        entries.remove(entry.definition().name());
        revision.incrementAndGet();
        entry.gather().close();
    }

    private @Nullable Entry existing(GatherDefinition definition) {
        Entry entry = find(definition.name());
        if (entry != null && !entry.definition().equals(definition)) {
            String what = entry.definition().pvs().equals(definition.pvs()) ? "settings" : "members";
            throw new IllegalArgumentException("a gather named " + definition.name() + " exists, with other " + what
                    + "; delete it first, or choose another name");
        }
        return entry;
    }

    synchronized void checkNew(GatherDefinition definition) {
        if (unserved.containsKey(definition.name())) {
            throw new IllegalArgumentException("a gather named " + definition.name()
                    + " is kept, but not served, since another server had its name; delete it first");
        }
        if (context.local().has(definition.name())) {
            throw new IllegalArgumentException("this IOC has a PV named " + definition.name() + " already");
        }
        if (entries.size() >= context.limits().get(GATHERS)) {
            throw new IllegalArgumentException(
                    "there are " + context.limits().describe(GATHERS, "gathers") + " already");
        }
        int members = entries.values().stream()
                .mapToInt(entry -> entry.definition().pvs().size())
                .sum();
        context.limits()
                .check(
                        MEMBERS,
                        (long) members + definition.pvs().size(),
                        "the gathers would have more than",
                        "members in all");
        Nesting.check(definition, definitions(), context.limits());
    }

    /** A list that is read once is held to the same limits on what it reaches. */
    void checkOneOff(GatherDefinition definition) {
        Nesting.checkUnserved(definition, definitions(), context.limits());
    }

    private List<GatherDefinition> definitions() {
        return entries.values().stream().map(Entry::definition).toList();
    }

    private List<GatherDefinition> keptExcept(String name) {
        Stream<GatherDefinition> served = all().stream()
                .filter(entry -> entry.lifetime() == Lifetime.KEPT)
                .map(Entry::definition);
        return Stream.concat(served, unserved.values().stream())
                .filter(definition -> !definition.name().equals(name))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void save(List<GatherDefinition> kept) throws IOException {
        var store = context.settings().store();
        if (store == null) {
            throw new IllegalArgumentException("this IOC keeps no gathers; start it with --gather-store FILE");
        } else if (!context.settings().readOnly()) {
            GatherFile.write(store, kept);
        }
    }

    @Override
    public synchronized void close() {
        entries.values().forEach(entry -> entry.gather().close());
        entries.clear();
    }
}
