package io.kicker.system.hosts;

import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoublePredicate;

/** {@code kicker monitor} on some PVs, and what each shows now: a number, or NaN if it reports a loss. */
final class Witnesses {
    private final List<String> names;
    private final Map<String, Double> shown = new TreeMap<>();
    private final Map<String, Integer> losses = new TreeMap<>();

    Witnesses(Host host, List<String> names) {
        this.names = names;
        var args = new ArrayList<>(List.of("monitor", "--json"));
        args.addAll(names);
        host.kicker(args.toArray(String[]::new)).divert(this::hear);
    }

    private synchronized void hear(String line) {
        if (line.startsWith("{") && JsonReader.read(line, Settings.ofProcess()) instanceof Map<?, ?> report) {
            Object value = report.get("value") instanceof List<?> members ? members.get(0) : report.get("value");
            String name = (String) report.get("name");
            if (value instanceof Number number && !"INVALID".equals(report.get("severity"))) {
                shown.put(name, number.doubleValue());
            } else {
                shown.put(name, Double.NaN);
                losses.merge(name, 1, Integer::sum);
            }
        }
    }

    List<String> names() {
        return names;
    }

    private synchronized boolean allShow(List<String> some, DoublePredicate wanted) {
        return some.stream().allMatch(name -> shown.containsKey(name) && wanted.test(shown.get(name)));
    }

    /** Whether each has reported a loss since {@link #forgetLosses}. */
    synchronized boolean allHaveReportedLoss() {
        return losses.keySet().containsAll(names);
    }

    synchronized void forgetLosses() {
        losses.clear();
    }

    void await(DoublePredicate wanted) {
        await(names, wanted);
    }

    void await(List<String> some, DoublePredicate wanted) {
        Program.until(() -> allShow(some, wanted), this::toString);
    }

    @Override
    public synchronized String toString() {
        return shown.toString();
    }
}
