package io.kicker.client.internal;

/** What an operation asks of a channel. */
public enum OperationKind {
    CONNECT,
    INFO,
    GET,
    PUT,
    PUT_GET,
    PROCESS,
    PROCESS_GET,
    CALL;

    boolean puts() {
        return this == PUT || this == PUT_GET;
    }

    /** Whether it needs the right to write. */
    public boolean writes() {
        return puts() || this == PROCESS || this == PROCESS_GET;
    }
}
