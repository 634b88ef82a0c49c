package io.kicker.bench.internal.run;

import io.kicker.bench.internal.result.Metric;
import io.kicker.bench.internal.server.Server;
import io.kicker.bench.internal.server.Target;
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
    void addTo(Map<Metric, Double> metrics, Target target) {
        if (metrics.containsKey(Metric.BYTES_SENT) && metrics.containsKey(Metric.BYTES_RECEIVED)) {
            double rate = get(metrics, Metric.RATE);
            double perCall = rate * get(metrics, Metric.CALL_TIME) / 1e3;
            Case exchange = Case.of("", "", 0, Server.none(""), LoopbackBenchmark.class, "exchange")
                    .with("sent", rounded(perCall * get(metrics, Metric.BYTES_SENT)))
                    .with("received", rounded(perCall * get(metrics, Metric.BYTES_RECEIVED)));
            double limit = perCall
                    * exchangesPerSecond.computeIfAbsent(
                            exchange.parameters(), unused -> get(Trial.run(exchange, target, seconds), Metric.RATE));
            metrics.put(Metric.LIMIT, limit);
            metrics.put(Metric.SHARE_OF_LIMIT, 100 * rate / limit);
        }
    }

    private static long rounded(double bytes) {
        return BigDecimal.valueOf(bytes).round(SAME_BYTES).longValue();
    }

    private static double get(Map<Metric, Double> metrics, Metric metric) {
        return Objects.requireNonNull(metrics.get(metric));
    }
}
