package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.DeviceException;
import io.kicker.pvdata.Condition;

/** Why a port could not do what was asked. A deaf instrument makes many, so it has no stack trace. */
public final class PortException extends DeviceException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    /** What went wrong, each with the alarm status that StreamDevice or asyn gives it. */
    public enum Reason {
        /** The request's turn did not come in time. */
        BUSY(Condition.TIMEOUT),
        NO_REPLY(Condition.TIMEOUT),
        WRITE_TIMEOUT(Condition.WRITE),
        DISCONNECTED(Condition.COMM),
        DISABLED(Condition.DISABLE),
        /** The reply has no end, or cannot be told from late ones. */
        BAD_REPLY(Condition.READ),
        /** The user's own code has thrown, and its turn has been ended. */
        DRIVER(Condition.SOFT);

        private final Condition condition;

        Reason(Condition condition) {
            this.condition = condition;
        }
    }

    PortException(Port port, Reason reason, String cause) {
        super(reason.condition, port.name() + ": " + cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
