package io.kicker.bench.internal.harness;

/** A case cannot be run here, through no fault of the server. Its row is skipped. */
public final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unavailable(String reason) {
        super(reason);
    }
}
