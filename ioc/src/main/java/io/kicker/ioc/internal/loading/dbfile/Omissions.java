package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.fault.Missing;
import io.kicker.text.Glob;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names that an IOC may run without, if it lacks them, and how often it has done so. Any thread may use it. */
public final class Omissions {
    private final List<String> globs;
    private final Faults faults;
    private final Set<Missing> reported = new LinkedHashSet<>();
    private final Map<Missing, Integer> uses = new LinkedHashMap<>();

    public Omissions(List<String> globs, Faults faults) {
        this.globs = List.copyOf(globs);
        this.faults = faults;
    }

    public synchronized boolean allows(Missing missing) {
        return reported.contains(missing) || globs.stream().anyMatch(glob -> Glob.matches(glob, missing.name()));
    }

    /** Reports an error. A check then allows the name, so that it is reported once and hides no other fault. */
    public synchronized void report(MissingException fault, Location location) {
        if (faults.carriesOn()) {
            reported.add(fault.missing());
        }
        faults.error(location, String.valueOf(fault.getMessage()));
    }

    public boolean isChecking() {
        return faults.carriesOn();
    }

    /** What a check has found missing that no glob matches. */
    public synchronized List<Missing> reported() {
        return List.copyOf(reported);
    }

    /** Counts a line of a script, or a record, that is left out. */
    public synchronized void count(Missing missing) {
        uses.merge(missing, 1, Integer::sum);
    }

    /** The lines that say what is left out, and which globs were not needed. There are none if there is no glob. */
    public synchronized List<String> summary() {
        var lines = new ArrayList<String>();
        uses.forEach((missing, count) -> {
            String effect = missing.kind() == Missing.Kind.COMMAND
                    ? count == 1 ? "line is skipped" : "lines are skipped"
                    : count == 1 ? "record is INVALID" : "records are INVALID";
            lines.add("  " + missing.kind() + " " + missing.name() + ": " + count + " " + effect);
        });
        if (!lines.isEmpty()) {
            lines.sort(null);
            lines.add(0, "This IOC runs without:");
        }
        for (String glob : globs) {
            if (uses.keySet().stream().noneMatch(missing -> Glob.matches(glob, missing.name()))) {
                lines.add("--without " + glob + " leaves nothing out: it matches nothing that is used and missing");
            }
        }
        return lines;
    }
}
