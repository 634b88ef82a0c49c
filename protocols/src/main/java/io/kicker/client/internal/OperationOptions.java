package io.kicker.client.internal;

import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.time.Duration;
import java.util.StringJoiner;

/**
 * How an operation or a monitor is to be done.
 *
 * @param metadata whether Channel Access is to fetch units, limits and precision too
 * @param awaitsConnection whether to wait for a channel that is not connected
 */
public record OperationOptions(Request request, Duration timeout, boolean metadata, boolean awaitsConnection) {
    public static final int LONGEST_QUEUE = 1_000_000;
    private static final int USUAL_QUEUE = 64;

    /** A request that asks a monitor for some {@link Events}. */
    public static Request withEvents(Request request, int events) {
        // By name, since that is the only form of text that QSRV takes.
        String[] byBit = {"VALUE", "ARCHIVE", "ALARM", "PROPERTY"};
        var names = new StringJoiner("|");
        for (int bit = 0; bit < byBit.length; bit++) {
            if ((events & (1 << bit)) != 0) {
                names.add(byBit[bit]);
            }
        }
        return request.withOption("DBE", names.toString());
    }

    /** How many updates may wait for a monitor's listener. */
    public int queueSize() {
        return Math.max(1, Math.min(LONGEST_QUEUE, request.number("queueSize", USUAL_QUEUE)));
    }

    /** Whether a put must write exactly what it was given, or fail. */
    public boolean whole() {
        return request.flag("whole", true);
    }

    OperationOptions with(Request other) {
        return new OperationOptions(other, timeout, metadata, awaitsConnection);
    }
}
