package io.kicker.drivers.stream.internal.device;

import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.fault.LoadException;
import io.kicker.pvdata.Condition;

/**
 * Why a protocol has failed. Clients may see the message, so what was sent and received is only in the {@link #report}.
 * A deaf instrument makes many, so it has no stack trace.
 */
final class StreamException extends DeviceException {
    private static final long serialVersionUID = 1;

    private final String report;
    private boolean foreseen;

    StreamException(Condition condition, String message) {
        this(condition, message, message);
    }

    StreamException(Condition condition, String message, String report) {
        super(condition, message);
        this.report = report;
    }

    /** For a record whose link or protocol is faulty. The cause comes before the place, since AMSG is short. */
    static StreamException unusable(Exception cause) {
        String message = cause instanceof LoadException located
                ? located.fault().cause() + " (" + located.fault().location() + ")"
                : String.valueOf(cause.getMessage());
        return new StreamException(Condition.UDF, message);
    }

    /** Notes that {@code @mismatch} has understood the reply, so that it is not printed. */
    StreamException foreseen() {
        foreseen = true;
        return this;
    }

    boolean isForeseen() {
        return foreseen;
    }

    String report() {
        return report;
    }

    @Override
    public boolean isLogged() {
        return false;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
