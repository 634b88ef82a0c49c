package io.kicker.services.finder.internal.item;

/** A request that the finder refuses or cannot carry out. The message is fit to show to whoever asked. */
public final class FinderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why the request failed. */
    public enum Reason {
        INVALID,
        NOT_FOUND,
        NAME_TAKEN,
        NOT_ALLOWED,
        NO_ACCESS,
        UNAVAILABLE
    }

    private final Reason reason;

    public FinderException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public FinderException(Reason reason, String message, Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public static FinderException invalid(String message) {
        return new FinderException(Reason.INVALID, message);
    }

    public static FinderException notFound(Object what) {
        return new FinderException(Reason.NOT_FOUND, what + " does not exist");
    }

    public Reason reason() {
        return reason;
    }

    /** The same fault, with the place where it was found. */
    public FinderException at(Object place) {
        return new FinderException(reason, place + ": " + getMessage(), this);
    }
}
