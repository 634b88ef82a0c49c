package io.kicker.bench.shared;

import io.kicker.bench.internal.harness.TrialContext;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.suite.Case;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One turn: a JMH trial of one case, with connections of its own. It is not forked, since every server is to face the
 * same warm client, and a turn is far shorter than a JVM takes to warm up.
 */
final class Trial {
    /** The share of a turn's length that goes before it, unmeasured, to open windows and fill caches. */
    static final double LEAD_IN = 0.25;

    private static final long HUNG_SECONDS = 150;

    static {
        // JMH's lock would let only one run at a time work on a host; other load is measured and reported instead.
        System.setProperty("jmh.ignoreLock", "true");
    }

    private Trial() {}

    /** Returns each metric's value. A failure is thrown as the harness threw it, if that was unchecked. */
    static Map<RowMetric, Double> run(Case measured, RunningServer target, double seconds) {
        var options = new OptionsBuilder()
                .include("^" + Pattern.quote(measured.benchmark()) + "$")
                .mode(measured.isShot() ? Mode.SingleShotTime : Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .forks(0)
                .warmupIterations(measured.isShot() ? 0 : 1)
                .warmupTime(time(seconds * LEAD_IN))
                .measurementIterations(1)
                .measurementTime(time(seconds))
                .timeout(time(seconds + HUNG_SECONDS))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        measured.parameters().forEach(options::param);
        if (measured.subject() == Case.Subject.CLIENT) {
            options.addProfiler(GCProfiler.class);
        }
        try (TrialContext trial = TrialContext.offer(target)) {
            RunResult result = new Runner(options.build()).runSingle();
            return measured.isShot() ? new HashMap<>(trial.notes()) : metrics(result, trial);
        } catch (RunnerException e) {
            throw unwrapped(e);
        }
    }

    private static TimeValue time(double seconds) {
        return TimeValue.microseconds(Math.round(seconds * 1e6));
    }

    private static Map<RowMetric, Double> metrics(RunResult result, TrialContext trial) {
        double calls = result.getPrimaryResult().getScore();
        Result<?> count = result.getSecondaryResults().get("operations");
        double rate = trial.notes().getOrDefault(RowMetric.RATE, count == null ? calls : count.getScore());
        if (rate <= 0 || !Double.isFinite(rate)) {
            throw new IllegalStateException("no operation was completed in a turn");
        }
        var metrics = new HashMap<RowMetric, Double>();
        metrics.put(RowMetric.RATE, rate);
        metrics.put(RowMetric.CALL_TIME, 1e3 / calls);
        metrics.put(RowMetric.OPERATION_TIME, 1e6 / rate);
        Result<?> allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
        if (allocated != null) {
            // To a tenth of a byte, since what is below that is JMH's own.
            metrics.put(RowMetric.ALLOCATION, Math.rint(10 * allocated.getScore() * calls / rate) / 10);
        }
        // The meters also saw the calls that JMH makes just outside its own clock.
        long allCalls = result.getAggregatedResult()
                .getIterationResults()
                .iterator()
                .next()
                .getMetadata()
                .getAllOps();
        metrics.putAll(trial.usage(allCalls * rate / calls));
        metrics.putAll(trial.notes());
        return metrics;
    }

    /** JMH hands over a harness's exception as one that is suppressed by the cause of its own. */
    private static RuntimeException unwrapped(RunnerException failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        Throwable thrown = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        return thrown instanceof RuntimeException unchecked
                ? unchecked
                : new IllegalStateException(Objects.requireNonNullElse(thrown.getMessage(), thrown.toString()), thrown);
    }
}
