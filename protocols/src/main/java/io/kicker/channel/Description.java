package io.kicker.channel;

import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;

/**
 * What a channel holds. It never changes while the channel is connected.
 *
 * <p>Scalars, enums and arrays are <i>plain</i>: pvAccess serves each as its normative type. Of a structure, Channel
 * Access serves the {@code value} field if that is plain.
 *
 * @param type the scalar's type, the array's element type, or the structure's type
 * @param capacity the most elements that the array, or the structure's {@code value} array, holds; at least 1, except
 *     for an array, which may be an empty slice
 * @param recordType what Channel Access gives as the class name
 */
public record Description(Kind kind, Type type, int capacity, String recordType) {
    /** The shape of a channel's value. */
    public enum Kind {
        SCALAR,
        /** An index into the choices of the channel's metadata. */
        ENUM,
        ARRAY,
        STRUCTURE,
        /** No value: the channel only answers {@linkplain Channel#call calls}. */
        SERVICE
    }

    public Description {
        capacity = Math.max(kind == Kind.ARRAY ? 0 : 1, capacity);
    }

    public static Description scalar(ScalarType type, String recordType) {
        return new Description(Kind.SCALAR, type, 1, recordType);
    }

    public static Description enumeration(String recordType) {
        return new Description(Kind.ENUM, ScalarType.USHORT, 1, recordType);
    }

    public static Description array(ScalarType element, int capacity, String recordType) {
        return new Description(Kind.ARRAY, element, capacity, recordType);
    }

    public static Description structure(StructureType type, int capacity, String recordType) {
        return new Description(Kind.STRUCTURE, type, capacity, recordType);
    }

    public static Description service(String recordType) {
        return new Description(Kind.SERVICE, StructureType.builder("").build(), 1, recordType);
    }

    /** The structure that pvAccess serves the channel as. */
    public StructureType normativeType() {
        return switch (kind) {
            case SCALAR -> NormativeTypes.scalar((ScalarType) type);
            case ENUM -> NormativeTypes.enumeration();
            case ARRAY -> NormativeTypes.scalarArray((ScalarType) type);
            case STRUCTURE, SERVICE -> (StructureType) type;
        };
    }

    public boolean isPlain() {
        return type instanceof ScalarType;
    }
}
