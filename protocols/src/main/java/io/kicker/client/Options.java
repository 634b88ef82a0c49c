package io.kicker.client;

import io.kicker.client.internal.OperationOptions;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to do an operation, as in {@code Options.DEFAULT.withCompletion().withTimeout(Duration.ofMinutes(1))}. It is
 * immutable; keep one in a constant if it is used often.
 */
public final class Options {
    public static final Options DEFAULT = new Options(Request.DEFAULT, null, false, true);

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

    private final Request request;
    private final @Nullable Duration timeout;
    private final boolean metadata;
    private final boolean awaitsConnection;

    private Options(Request request, @Nullable Duration timeout, boolean metadata, boolean awaitsConnection) {
        this.request = request;
        this.timeout = timeout;
        this.metadata = metadata;
        this.awaitsConnection = awaitsConnection;
    }

    /** The time allowed for connecting and the operation together, in place of the client's. */
    public Options withTimeout(Duration limit) {
        return new Options(request, checked(limit), metadata, awaitsConnection);
    }

    /** A put is answered only when the processing that it starts has ended, as with {@code caput -c}. */
    public Options withCompletion() {
        return with(request.withOption("block", "true"));
    }

    /** Values come with units, limits and precision over Channel Access too. Enums always come with their labels. */
    public Options withMetadata() {
        return new Options(request, timeout, true, awaitsConnection);
    }

    /** A PV that is not connected at this moment fails at once, so that it does not hold up a batch. */
    public Options withConnectedOnly() {
        return new Options(request, timeout, metadata, false);
    }

    /**
     * A pvRequest such as {@code field(value,alarm)}. Its options are added to those already set. Channel Access
     * knows only the options that this class has methods for.
     *
     * @throws IllegalArgumentException if it does not parse
     */
    public Options withRequest(String text) {
        return withRequest(Request.parse(text));
    }

    public Options withRequest(Request other) {
        Request merged = other;
        for (var option : request.options().entrySet()) {
            if (!other.options().containsKey(option.getKey())) {
                merged = merged.withOption(option.getKey(), option.getValue());
            }
        }
        return with(merged);
    }

    /** The kinds of change that a monitor reports, as {@link Events} bits, in place of value and alarm. */
    public Options withEvents(int events) {
        if (events == 0 || (events & ~Events.ALL) != 0) {
            throw new IllegalArgumentException(events + " is not a combination of Events");
        }
        return with(OperationOptions.withEvents(request, events));
    }

    /** How many updates may wait for a monitor's listener, in place of 64. With 1 it gets only the newest. */
    public Options withQueueSize(int updates) {
        if (updates < 1 || updates > OperationOptions.LONGEST_QUEUE) {
            throw new IllegalArgumentException(
                    "a queue holds from 1 to " + OperationOptions.LONGEST_QUEUE + " updates, not " + updates);
        }
        return with(request.withOption("queueSize", Integer.toString(updates)));
    }

    /** A pvAccess server sends a monitor's updates only as fast as the listener takes them. */
    public Options withPipeline() {
        return with(request.withOption("pipeline", "true"));
    }

    private Options with(Request other) {
        return new Options(other, timeout, metadata, awaitsConnection);
    }

    OperationOptions parameters(Duration usualTimeout) {
        return new OperationOptions(request, timeout == null ? usualTimeout : timeout, metadata, awaitsConnection);
    }

    static Duration checked(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("a time-out must be positive, not " + timeout);
        }
        return timeout.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : timeout;
    }
}
