package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Missing;

/** A file names something that the IOC lacks, but could run without. */
public final class MissingException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final Missing missing;

    public MissingException(Missing.Kind kind, String name, String complaint) {
        this(
                new Missing(kind, name),
                complaint + "; add the plug-in that has it, or run with " + new Missing(kind, name).flag()
                        + " or --simulate");
    }

    private MissingException(Missing missing, String message) {
        super(message);
        this.missing = missing;
    }

    /** The same fault, with the name of the field that has it. */
    public MissingException in(String field) {
        return new MissingException(missing, field + ": " + getMessage());
    }

    public Missing missing() {
        return missing;
    }
}
