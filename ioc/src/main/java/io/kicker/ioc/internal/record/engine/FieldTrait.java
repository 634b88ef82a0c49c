package io.kicker.ioc.internal.record.engine;

/** What is special about a field. */
public enum FieldTrait {
    /** A client's put processes the record, if that is passive. */
    PROCESSES,
    /** Only a database file may set it. */
    READ_ONLY,
    /** It is part of the metadata, and a change posts a property event. */
    PROPERTY,
    /** It is part of the metadata, but a change posts no property event. */
    QUIET_PROPERTY,
    /** Operators change it in normal use, which Base's definitions mark as ASL0. VAL always has this trait. */
    OPERATOR,
    /** It has the display and control ranges of VAL. */
    ON_SCALE,
    /** It does not have the units of VAL, although it has its type. */
    UNITLESS;

    @SuppressWarnings("EnumOrdinal") // only ever compared within one run
    int bit() {
        return 1 << ordinal();
    }
}
