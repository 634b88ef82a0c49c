package io.kicker.bench.shared;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.suite.Case;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Measures the loopback limit for a turn's bytes. Turns that move the same bytes share one measurement. */
final class LoopbackLimit {
    /** As a share of a turn's length. */
    static final double LENGTH = 0.2;

    private static final MathContext SAME_BYTES = new MathContext(2);

    private final Map<Map<String, String>, Double> exchangesPerSecond = new HashMap<>();
    private final double seconds;

    LoopbackLimit(double turnSeconds) {
        seconds = turnSeconds * LENGTH;
    }

    /** Adds the limit to a turn's metrics, if they tell its traffic. */
    void addTo(Map<RowMetric, Double> metrics, RunningServer target) {
        if (metrics.containsKey(RowMetric.BYTES_SENT) && metrics.containsKey(RowMetric.BYTES_RECEIVED)) {
            double rate = get(metrics, RowMetric.RATE);
            double perCall = rate * get(metrics, RowMetric.CALL_TIME) / 1e3;
            Case exchange = Case.of("", LoopbackBenchmark.class, "exchange")
                    .with("core", target.placement().server())
                    .with("sent", rounded(perCall * get(metrics, RowMetric.BYTES_SENT)))
                    .with("received", rounded(perCall * get(metrics, RowMetric.BYTES_RECEIVED)));
            double limit = perCall
                    * exchangesPerSecond.computeIfAbsent(
                            exchange.parameters(), unused -> get(Trial.run(exchange, target, seconds), RowMetric.RATE));
            metrics.put(RowMetric.LIMIT, limit);
            metrics.put(RowMetric.SHARE_OF_LIMIT, 100 * rate / limit);
        }
    }

    private static long rounded(double bytes) {
        return BigDecimal.valueOf(bytes).round(SAME_BYTES).longValue();
    }

    private static double get(Map<RowMetric, Double> metrics, RowMetric metric) {
        return Objects.requireNonNull(metrics.get(metric));
    }
}
