package io.kicker.channel;

/** A channel refused or failed an operation. The message is sent to the client. */
public class ChannelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Failure.Kind kind = Failure.Kind.REFUSED;

    public ChannelException(Failure failure) {
        super(failure.text());
        kind = failure.kind();
    }

    public ChannelException(String message) {
        super(message);
    }

    public ChannelException(String message, Throwable cause) {
        super(message, cause);
    }

    public Failure failure() {
        return new Failure(kind, String.valueOf(getMessage()));
    }
}
