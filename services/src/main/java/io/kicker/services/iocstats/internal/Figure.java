package io.kicker.services.iocstats.internal;

import java.util.Map;
import java.util.function.Supplier;

/**
 * One thing that iocStats reports.
 *
 * @param rate the name of the rate at which its {@code I/O Intr} records are processed; empty if only at the start
 * @param blocks whether finding it reads a file
 * @param source gives a number or a text; NaN if this system cannot tell
 */
record Figure(String rate, boolean blocks, Supplier<Object> source) {
    static final String MEMORY = "memory_scan_rate";
    static final String CPU = "cpu_scan_rate";
    static final String FILES = "fd_scan_rate";
    static final String CLIENTS = "ca_scan_rate";

    /** The rates' periods in seconds, until a record sets them. Queues have no figures here. */
    static final Map<String, Integer> RATES = Map.of(MEMORY, 10, CPU, 20, FILES, 10, CLIENTS, 15, "queue_scan_rate", 1);

    static final Figure MEANINGLESS = constant(Double.NaN);

    static Figure constant(Object value) {
        return new Figure("", false, () -> value);
    }
}
