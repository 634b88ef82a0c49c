package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.RunningServer;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/** One trial's server, what it has opened, and what its last iteration noted. */
public final class TrialContext implements AutoCloseable {
    /** JMH makes the harness itself and passes it only strings, but its threads inherit this from their caller. */
    private static final InheritableThreadLocal<TrialContext> OFFERED = new InheritableThreadLocal<>();

    private final RunningServer target;
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
    private final Map<RowMetric, Double> notes = new ConcurrentHashMap<>();
    private volatile Map<RowMetric, Double> usage = Map.of();

    TrialContext(RunningServer target) {
        this.target = target;
    }

    /** A context for the harnesses that this thread has JMH run, until it is closed. */
    public static TrialContext offer(RunningServer target) {
        var trial = new TrialContext(target);
        OFFERED.set(trial);
        return trial;
    }

    static Optional<TrialContext> offered() {
        return Optional.ofNullable(OFFERED.get());
    }

    RunningServer target() {
        return target;
    }

    <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    void note(RowMetric metric, double value) {
        notes.put(metric, value);
    }

    void record(Map<RowMetric, Double> latest) {
        usage = latest;
    }

    public Map<RowMetric, Double> notes() {
        return Map.copyOf(notes);
    }

    /** What the last iteration used, if it made so many operations. */
    public Map<RowMetric, Double> usage(double operations) {
        var metrics = new HashMap<>(usage);
        metrics.replaceAll(
                (metric, total) -> metric.equals(RowMetric.CLIENT_LOAD) || metric.equals(RowMetric.OTHER_LOAD)
                        ? total
                        : total / operations);
        return metrics;
    }

    /** JMH does not tear down a trial that fails, so whoever offered the context closes it as well. */
    @Override
    public void close() {
        OFFERED.remove();
        for (AutoCloseable resource = opened.poll(); resource != null; resource = opened.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(TrialContext.class).debug("Closing {} failed", resource, e);
            }
        }
    }
}
