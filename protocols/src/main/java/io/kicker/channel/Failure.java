package io.kicker.channel;

import java.util.concurrent.CompletionException;

/** Why an operation failed. It is no exception, since a batch may hold many thousands. */
public record Failure(Kind kind, String text) {
    public static final Failure CLOSED = new Failure(Kind.CLOSED, "the client, or this handle on the PV, was closed");

    /** The same kinds as the client's {@code ClientException.Reason}, where each is explained. */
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

    /** The failure that an exception from a channel, or from one of its stages, stands for. */
    public static Failure of(Throwable thrown) {
        return cause(thrown) instanceof ChannelException refusal ? refusal.failure() : refused(describe(thrown));
    }

    /** An exception's message, or its class if it has none. */
    public static String describe(Throwable thrown) {
        Throwable cause = cause(thrown);
        return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
    }

    /** An exception without the wrapper that a stage puts around it. */
    public static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }
}
