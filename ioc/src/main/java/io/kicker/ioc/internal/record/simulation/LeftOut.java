package io.kicker.ioc.internal.record.simulation;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.fault.Missing;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.loading.dbfile.Omissions;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.database.StandIns;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a real IOC load the records that need something which it runs without. Unlike a simulation's, they are never
 * processed, since their links would pass on values that nobody has read or computed.
 */
public final class LeftOut implements StandIns {
    private static final List<String> ROUTINE_FIELDS = List.of("SNAM", "INAM");

    /** It is never called. It keeps the record's address from being taken for a link. */
    private static final DeviceSupport NO_DEVICE = link -> new Device() {};

    private final Database database;
    private final Omissions omissions;
    private final Set<List<String>> devices = new HashSet<>();
    private final Set<String> routines = new HashSet<>();

    private LeftOut(Database database, Omissions omissions) {
        this.database = database;
        this.omissions = omissions;
    }

    /** Takes over what is missing in a database that has loaded nothing yet. */
    public static LeftOut of(Database database, Omissions omissions) {
        var leftOut = new LeftOut(database, omissions);
        database.setFallback(leftOut);
        return leftOut;
    }

    @Override
    public @Nullable RecordType type(String name) {
        return omissions.allows(new Missing(Missing.Kind.RECORD_TYPE, name))
                ? new InertType(name, List.of(), Map.of())
                : null;
    }

    @Override
    public @Nullable DeviceSupport device(String recordType, String dtyp) {
        // The device support of a missing type needs no flag of its own.
        if (database.typeNames().contains(recordType)
                && !omissions.allows(new Missing(Missing.Kind.DEVICE_SUPPORT, dtyp))) {
            return null;
        }
        devices.add(List.of(recordType, dtyp));
        return NO_DEVICE;
    }

    @Override
    public @Nullable Routine routine(String name) {
        if (database.isInitialised() || !omissions.allows(new Missing(Missing.Kind.ROUTINE, name))) {
            return null;
        }
        routines.add(name);
        return call -> 0;
    }

    @Override
    public void refuse(MissingException fault, Location location) {
        if (!omissions.isChecking()) {
            throw fault;
        }
        omissions.report(fault, location);
    }

    /** Stops the records that need what is missing. It comes after loading, since a later file may change a DTYP. */
    public void mark() {
        for (RecordView record : database.engine().directory().records()) {
            List<Missing> needs = needsOf(record);
            needs.forEach(omissions::count);
            if (!needs.isEmpty()) {
                ((DbRecord) record).leaveOut(needs.get(0).name());
            }
        }
    }

    private List<Missing> needsOf(RecordView record) {
        RecordType type = record.type();
        if (type instanceof InertType) {
            return List.of(new Missing(Missing.Kind.RECORD_TYPE, type.name()));
        }
        String dtyp = record.address(type.common().dtyp).text();
        if (devices.contains(List.of(type.name(), dtyp))) {
            return List.of(new Missing(Missing.Kind.DEVICE_SUPPORT, dtyp));
        }
        return ROUTINE_FIELDS.stream()
                .flatMap(name -> Stream.ofNullable(type.field(name)))
                .map(field -> record.address(field).text())
                .filter(routines::contains)
                .distinct()
                .map(name -> new Missing(Missing.Kind.ROUTINE, name))
                .toList();
    }
}
