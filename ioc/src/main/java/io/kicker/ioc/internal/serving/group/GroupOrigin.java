package io.kicker.ioc.internal.serving.group;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Faults;

/**
 * Where a part of a group was defined.
 *
 * @param record the record whose info tag it is; empty for a file of groups
 */
record GroupOrigin(Location location, String record) {
    /** The full name of what {@code +channel} says there. */
    String channel(String given) {
        return record.isEmpty() ? given : record + "." + given;
    }

    void warn(Faults faults, String cause) {
        faults.warning(location, record.isEmpty() ? cause : "Q:group of " + record + ": " + cause);
    }
}
