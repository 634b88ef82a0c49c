package io.kicker.services.gather.internal;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.services.gather.shared.GatherNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a new gather leaves no gather inside itself, and none so nested that reading it would never end. */
final class Nesting {
    private static final Limit MEMBERS = Limit.of("EPICS_KICKER_MAX_GATHER_MEMBERS", 250_000);

    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_GATHER_DEPTH", 8, 100);

    private final Settings settings;
    private final Map<String, GatherDefinition> gathers = new HashMap<>();
    private final Map<String, Extent> known = new HashMap<>();
    private final List<String> path = new ArrayList<>();

    /** How many gathers deep a gather goes, and how many PVs one read of it reaches. */
    private record Extent(int depth, long reads) {}

    private Nesting(Collection<GatherDefinition> existing, Settings settings) {
        this.settings = settings;
        existing.forEach(gather -> gathers.put(gather.name(), gather));
    }

    /** The others may name the new one already, so all are checked. */
    static void check(GatherDefinition added, Collection<GatherDefinition> others, Settings settings) {
        var nesting = new Nesting(others, settings);
        nesting.gathers.put(added.name(), added);
        nesting.measure(added);
        others.forEach(nesting::measure);
    }

    /** Checks a list that no gather can name. */
    static void checkUnserved(GatherDefinition list, Collection<GatherDefinition> gathers, Settings settings) {
        new Nesting(gathers, settings).measure(list);
    }

    private Extent measure(GatherDefinition gather) {
        Extent extent = known.get(gather.name());
        if (extent != null) {
            return extent;
        }
        if (path.contains(gather.name())) {
            throw new IllegalArgumentException(
                    "a gather cannot contain itself: " + String.join(" > ", path) + " > " + gather.name());
        }
        path.add(gather.name());
        int depth = 1;
        long reads = 0;
        for (String member : gather.pvs()) {
            GatherDefinition inner = gathers.get(GatherNames.withoutProtocol(member));
            Extent part = inner == null ? new Extent(0, 1) : measure(inner);
            depth = Math.max(depth, part.depth() + 1);
            reads += part.reads();
        }
        settings.check(DEPTH, depth, "the gathers inside " + gather.name() + " would be more than", "deep");
        settings.check(
                MEMBERS,
                reads,
                "with any gathers inside it, " + gather.name() + " would reach " + reads + " of at most",
                "PVs");
        path.remove(path.size() - 1);
        extent = new Extent(depth, reads);
        known.put(gather.name(), extent);
        return extent;
    }
}
