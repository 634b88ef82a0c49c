package io.kicker.drivers.stream.internal.format;

/** A value cannot be printed in a format, or printing or matching has passed a limit. */
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FormatException(String message) {
        super(message);
    }
}
