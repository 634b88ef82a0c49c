package io.kicker.pva.shared;

/** The outcome of a request. */
public record PvaStatus(Kind kind, String message) {
    public static final PvaStatus OK = new PvaStatus(Kind.OK, "");

    /** How well it went, in the protocol's order. */
    public enum Kind {
        OK,
        WARNING,
        ERROR,
        FATAL;

        @SuppressWarnings("EnumOrdinal") // the order is the protocol's
        public int code() {
            return ordinal();
        }
    }

    public static PvaStatus error(String message) {
        return new PvaStatus(Kind.ERROR, message);
    }

    /** Whether the request was carried out, so that its result follows. */
    public boolean succeeded() {
        return kind == Kind.OK || kind == Kind.WARNING;
    }
}
