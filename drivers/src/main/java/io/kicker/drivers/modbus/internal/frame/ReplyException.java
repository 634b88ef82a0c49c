package io.kicker.drivers.modbus.internal.frame;

/** A reply that is not the answer that was asked for. A babbling PLC makes many, so it has no stack trace. */
public final class ReplyException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean refusal;

    ReplyException(String message) {
        this(message, false);
    }

    private ReplyException(String message, boolean refusal) {
        super(message, null, false, false);
        this.refusal = refusal;
    }

    /** The specification's exception response. */
    static ReplyException refusal(int code) {
        String meaning = switch (code) {
            case 1 -> "illegal function";
            case 2 -> "illegal data address";
            case 3 -> "illegal data value";
            case 4 -> "device failure";
            case 5 -> "acknowledge";
            case 6 -> "device busy";
            case 7 -> "negative acknowledge";
            case 8 -> "memory parity error";
            case 10 -> "no gateway path";
            case 11 -> "no reply to gateway";
            default -> "unknown";
        };
        return new ReplyException("exception " + code + ", " + meaning, true);
    }

    /** Whether the PLC has understood the request, and refused it. */
    public boolean isRefusal() {
        return refusal;
    }
}
