package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;

/** Abandons the statement that is being parsed. */
final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Location location;
    private final String reason;

    SyntaxException(Location location, String reason) {
        super(reason, null, false, false);
        this.location = location;
        this.reason = reason;
    }

    Location location() {
        return location;
    }

    String reason() {
        return reason;
    }
}
