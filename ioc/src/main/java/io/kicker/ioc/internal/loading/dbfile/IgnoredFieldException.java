package io.kicker.ioc.internal.loading.dbfile;

/** A field cannot be set, but its record works as well without it. Base goes on after such a fault, and so does a load. */
public final class IgnoredFieldException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public IgnoredFieldException(String cause) {
        super(cause + "; the field is ignored, as in Base");
    }
}
