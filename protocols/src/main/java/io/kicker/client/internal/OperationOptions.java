package io.kicker.client.internal;

import io.kicker.pvdata.Request;
import java.time.Duration;

/**
 * How an operation or a monitor is to be done.
 *
 * @param metadata whether Channel Access is to fetch units, limits and precision too
 * @param patient whether to wait for a channel that is not connected
 */
public record OperationOptions(Request request, Duration timeout, boolean metadata, boolean patient) {
    /** Whether a put must write exactly what it was given, or fail. */
    public boolean whole() {
        return request.flag("whole", true);
    }

    OperationOptions with(Request other) {
        return new OperationOptions(other, timeout, metadata, patient);
    }
}
