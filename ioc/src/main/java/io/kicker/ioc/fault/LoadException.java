package io.kicker.ioc.fault;

/** A file could not be loaded. The message gives file, line, column and cause. */
public final class LoadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Fault fault;

    public LoadException(Fault fault) {
        super(fault.toString());
        this.fault = fault;
    }

    public LoadException(Location location, String cause) {
        this(Fault.error(location, cause));
    }

    /** What stopped the load. */
    public Fault fault() {
        return fault;
    }
}
