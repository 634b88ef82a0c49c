package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the parts of one IOC's autosave share. */
record AutosaveContext(
        Engine engine,
        AutosaveSettings settings,
        AutosavePaths paths,
        KeptFields kept,
        BiConsumer<Location, String> warnings) {
    /** Null if the IOC has no such PV. */
    @Nullable
    SavedField find(String name) {
        boolean asText = name.endsWith("$") && name.contains(".");
        FieldAddress address = engine.directory().address(asText ? name.substring(0, name.length() - 1) : name);
        return address == null ? null : new SavedField(address, asText);
    }

    /** Warns about a file, a save set or a record. */
    void warn(Object place, String message) {
        warnings.accept(Location.of(place.toString()), message);
    }
}
