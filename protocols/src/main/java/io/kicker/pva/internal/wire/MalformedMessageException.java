package io.kicker.pva.internal.wire;

/** The peer sent something that breaks the protocol or a limit. Nothing after it on that connection can be trusted. */
public final class MalformedMessageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedMessageException(String message) {
        super(message, null, false, false);
    }
}
