package io.kicker.drivers.asyn.internal.support;

import io.kicker.pvdata.ScalarType;

/**
 * What one record asks of a port.
 *
 * @param user the record's name
 * @param valueType that of the record's VAL, or of its elements
 * @param capacity the most elements of an array, or the bytes that a text has room for with its terminator
 * @param priority 0 to 2, as PRIO
 */
public record Binding(String user, AsynLink link, Kind kind, ScalarType valueType, int capacity, int priority) {
    /** asyn's interfaces, each with what its samples hold. */
    public enum Kind {
        /** An {@code INT}. */
        INT32,
        /** A {@code LONG}. */
        INT64,
        /** An {@code INT}, of which only the bits of the link's mask count. */
        DIGITAL,
        /** A {@code DOUBLE}. */
        FLOAT64,
        /** An array of any integers. */
        INT_ARRAY,
        /** An array of {@code FLOAT} or {@code DOUBLE}. */
        FLOAT_ARRAY,
        /** An array of {@code BYTE}. */
        OCTET;

        public boolean isScalar() {
            return this == INT32 || this == INT64 || this == DIGITAL || this == FLOAT64;
        }
    }
}
