package io.kicker.ioc.internal.record.database;

import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.FieldDeclaration;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands in for the things that a database names and the IOC lacks. Whatever has no stand-in is a fault. */
public interface StandIns {
    StandIns NONE = new StandIns() {};

    /** Hears what a {@code .dbd} file says of a type of record. */
    default void noteType(String name, List<FieldDeclaration> fields) {}

    default void noteMenu(String name, List<String> choices) {}

    /** Asked once for each unknown type of record. */
    default @Nullable RecordType type(String name) {
        return null;
    }

    /** Asked whenever a record names a DTYP that its type does not have. */
    default @Nullable DeviceSupport device(String recordType, String dtyp) {
        return null;
    }

    /** What a record is given in place of device support that the IOC has. */
    default DeviceSupport inPlaceOf(DeviceSupport support) {
        return support;
    }

    default @Nullable Routine routine(String name) {
        return null;
    }

    /** Whether a SCAN such as {@code .05 second} is taken although no menu has declared it. */
    default boolean takesScanPeriod(String choice) {
        return false;
    }

    /** Whether a field statement that a record has refused is skipped. */
    default boolean skipsField(DbRecord record, String field) {
        return false;
    }

    /** Whether a LINR that names no breakpoint table is taken, as one that converts nothing. */
    default boolean takesBreakTable(String name) {
        return false;
    }

    /** Throws the fault for a name that has no stand-in. If it returns instead, the name now has one. */
    default void refuse(MissingException fault, Location location) {
        throw fault;
    }
}
