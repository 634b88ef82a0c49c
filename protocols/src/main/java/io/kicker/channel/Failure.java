package io.kicker.channel;

/** Why an operation failed. It is no exception, since a batch may hold many thousands. */
public record Failure(Kind kind, String text) {
    public static final Failure CLOSED = new Failure(Kind.CLOSED, "the client, or this handle on the PV, was closed");

    /** These are explained where users see them, in {@code ClientException.Reason}. */
    public enum Kind {
        NOT_CONNECTED,
        DISCONNECTED,
        TIMEOUT,
        DENIED,
        REFUSED,
        PARTIAL,
        INVALID,
        CLOSED
    }

    public static Failure refused(String text) {
        return new Failure(Kind.REFUSED, text);
    }

    public static Failure partial(String text) {
        return new Failure(Kind.PARTIAL, "it was not written whole: " + text);
    }

    public static Failure invalid(String text) {
        return new Failure(Kind.INVALID, text);
    }

    /** An exception's message, or its class if it has none. */
    public static String describe(Throwable cause) {
        return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
    }
}
