package io.kicker.ioc.device;

import io.kicker.pvdata.ScalarType;
import java.util.List;

/**
 * A field of a {@link DeviceRecordType}.
 *
 * @param type the type of the value, or of an array's elements
 * @param size the bytes that a text has room for, with its terminator
 * @param choices the labels of a menu; otherwise empty
 * @param capacityField for an array, the integer field that gives its most elements; otherwise empty
 * @param lengthField for an array, the integer field that is kept at the number of elements in use
 * @param initial the value unless a file gives another, written as in a file; empty for zero
 * @param access what a client's put does
 */
public record FieldDefinition(
        String name,
        ScalarType type,
        int size,
        List<String> choices,
        String capacityField,
        String lengthField,
        String initial,
        Access access) {

    /** What a client's put does. */
    public enum Access {
        STORES,
        /** It also processes the record, if that is passive. */
        PROCESSES,
        /** It is refused. Files and the device can set the field. */
        READ_ONLY
    }

    public FieldDefinition {
        choices = List.copyOf(choices);
    }

    /** An integer of any width, or a {@code DOUBLE}. */
    public static FieldDefinition number(String name, ScalarType type) {
        return new FieldDefinition(name, type, 0, List.of(), "", "", "", Access.STORES);
    }

    public static FieldDefinition text(String name, int size) {
        return new FieldDefinition(name, ScalarType.STRING, size, List.of(), "", "", "", Access.STORES);
    }

    public static FieldDefinition menu(String name, String... choices) {
        return new FieldDefinition(name, ScalarType.USHORT, 0, List.of(choices), "", "", "", Access.STORES);
    }

    /** An array. The two fields that it names must come before it. */
    public static FieldDefinition array(String name, ScalarType element, String capacityField, String lengthField) {
        return new FieldDefinition(name, element, 0, List.of(), capacityField, lengthField, "", Access.STORES);
    }

    public FieldDefinition initially(String value) {
        return new FieldDefinition(name, type, size, choices, capacityField, lengthField, value, access);
    }

    public FieldDefinition with(Access other) {
        return new FieldDefinition(name, type, size, choices, capacityField, lengthField, initial, other);
    }
}
