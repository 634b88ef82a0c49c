package io.kicker.bench.internal.server;

/** A server did not start, has ended, or does not answer. */
public final class ServerFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ServerFailure(String message) {
        super(message);
    }

    public ServerFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
