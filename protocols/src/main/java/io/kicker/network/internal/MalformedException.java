package io.kicker.network.internal;

/** The peer sent something that the protocol or a limit does not allow. Its connection is closed. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String message) {
        super(message, null, false, false);
    }
}
