package io.kicker.ioc.device;

import java.util.List;

/**
 * A simple type of record that a plug-in declares. Beside its own fields it has those of all records, and each record
 * has a device. Processing is that device's {@link Device#startRead read} of VAL, after which the record is stamped and
 * VAL is posted. The device hears of puts in {@link Device#afterPut}, and posts the other fields itself.
 */
public interface DeviceRecordType extends DeviceSupport {
    /** The fields, of which one must be VAL. */
    List<FieldDefinition> fields();

    /** The choices of DTYP, which have no effect. */
    default List<String> deviceNames() {
        return List.of("Soft Channel");
    }
}
