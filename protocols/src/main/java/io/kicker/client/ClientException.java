package io.kicker.client;

import io.kicker.channel.Failure;

/** An operation on a PV failed. The message says which PV, what was tried and what to check. */
public final class ClientException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String pv;
    private final Reason reason;

    /** The kinds of failure. */
    public enum Reason {
        /** The PV was not found or not connected, so nothing was sent. */
        NOT_CONNECTED,
        /** The connection was lost before the answer came. A write may or may not have happened. */
        DISCONNECTED,
        /** The server did not answer in time. A write may or may not have happened. */
        TIMEOUT,
        /** The server's access rules forbid it. */
        DENIED,
        /** The server answered with an error. */
        REFUSED,
        /** The name, or the value to write, does not suit; nothing was written. */
        INVALID,
        /** The client or the handle was closed, or the waiting thread was interrupted. */
        CLOSED,
        /** The server carried out a put, but cut or ignored a part of it. */
        PARTIAL
    }

    ClientException(String verb, String pv, Failure failure) {
        super("cannot " + verb + " " + pv + ": " + failure.text());
        this.pv = pv;
        reason = Reason.valueOf(failure.kind().name());
    }

    /** The PV's name, as it was given. */
    public String pv() {
        return pv;
    }

    public Reason reason() {
        return reason;
    }
}
