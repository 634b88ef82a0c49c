package io.kicker.bench.internal.result;

/**
 * A quantity that a row can hold. Those named here are common to the suites; a suite may add its own.
 *
 * @param key its name in the result files
 * @param label its heading in tables and plots, with the unit
 */
public record RowMetric(String key, String label) {
    public static final RowMetric RATE = new RowMetric("rate", "ops/s");
    public static final RowMetric CALL_TIME = new RowMetric("callMillis", "ms/call");
    public static final RowMetric OPERATION_TIME = new RowMetric("operationMicros", "µs/op");
    public static final RowMetric ELAPSED = new RowMetric("elapsedMillis", "ms");
    public static final RowMetric MEDIAN = new RowMetric("latencyMedianMicros", "median µs");
    public static final RowMetric P90 = new RowMetric("latency90Micros", "90% µs");
    public static final RowMetric P99 = new RowMetric("latency99Micros", "99% µs");
    public static final RowMetric P999 = new RowMetric("latency999Micros", "99.9% µs");
    public static final RowMetric LONGEST = new RowMetric("latencyLongestMicros", "longest µs");
    public static final RowMetric LIMIT = new RowMetric("loopbackRate", "loopback ops/s");
    public static final RowMetric SHARE_OF_LIMIT = new RowMetric("percentOfLoopback", "% of loopback");
    public static final RowMetric SERVER_CPU = new RowMetric("serverCpuMicros", "server µs/op");
    public static final RowMetric CLIENT_CPU = new RowMetric("clientCpuMicros", "client µs/op");
    public static final RowMetric CLIENT_LOAD = new RowMetric("clientCores", "client cores");
    public static final RowMetric OTHER_LOAD = new RowMetric("otherCores", "other cores");
    public static final RowMetric BYTES_SENT = new RowMetric("bytesSent", "B sent/op");
    public static final RowMetric BYTES_RECEIVED = new RowMetric("bytesReceived", "B received/op");
    public static final RowMetric MESSAGES = new RowMetric("messages", "messages/op");
    public static final RowMetric TRANSFERS = new RowMetric("transfers", "transfers/op");
    public static final RowMetric ALLOCATION = new RowMetric("bytesAllocated", "B allocated/op");

    /** Whether more is better. Every other metric that servers are compared by is a cost. */
    public boolean countsGain() {
        return key.equals(RATE.key) || key.endsWith("Rate");
    }
}
