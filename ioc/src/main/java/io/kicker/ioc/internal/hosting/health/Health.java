package io.kicker.ioc.internal.hosting.health;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The checks by which an IOC's parts say whether they are doing their work. */
public final class Health {
    /** Asked from any thread, and often. It must not block, least of all on what it is checking. */
    public interface Check {
        /** What is wrong, in a line that anyone who can reach the IOC may read; empty if nothing is. */
        Optional<String> problem();
    }

    private final Map<String, Check> checks = new LinkedHashMap<>();

    public synchronized void add(String part, Check check) {
        checks.put(part, check);
    }

    /** Each part's problem, if it has one. */
    public synchronized Map<String, Optional<String>> examine() {
        var findings = new LinkedHashMap<String, Optional<String>>();
        checks.forEach((part, check) -> findings.put(part, check.problem()));
        return findings;
    }
}
