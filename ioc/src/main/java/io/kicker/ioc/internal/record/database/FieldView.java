package io.kicker.ioc.internal.record.database;

import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LongTextField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;

/** The shape in which a protocol sees a field. That of pvAccess follows QSRV 2. */
enum FieldView {
    AS_IT_IS,
    /** A long string has no elements at all until it is first set. */
    NOTHING_UNTIL_SET,
    /** An ordinary string, which QSRV 2 cuts as Channel Access does. */
    SHORT_TEXT,
    /** An array with room for one element is a scalar. */
    ONLY_ELEMENT,
    /** An array of characters whose {@code Q:form} is {@code String}. */
    CHARACTERS_AS_TEXT;

    /** The largest text field that QSRV 2 does not serve as a long string. */
    private static final int LARGEST_SHORT = 41;

    static FieldView of(FieldAddress address, Protocol protocol) {
        DbRecord record = address.record();
        if (protocol == Protocol.CA) {
            return address.field() instanceof LongTextField && !address.asBytes() ? NOTHING_UNTIL_SET : AS_IT_IS;
        } else if (address.kind() != Kind.ARRAY) {
            int size = address.field().textSize(record);
            return protocol == Protocol.PVA && size > EpicsStrings.SHORT + 1 && size <= LARGEST_SHORT
                    ? SHORT_TEXT
                    : AS_IT_IS;
        } else if (address.capacity() == 1) {
            return ONLY_ELEMENT;
        }
        boolean asText = address.field() instanceof LinkField || formOf(address).equals("String");
        return asText && address.type() == BYTE ? CHARACTERS_AS_TEXT : AS_IT_IS;
    }

    static String formOf(FieldAddress address) {
        DbRecord record = address.record();
        return address.field() == record.type().value() ? record.info().getOrDefault("Q:form", "Default") : "Default";
    }

    Description describe(FieldAddress address) {
        String recordType = address.record().type().name();
        return switch (this) {
            case ONLY_ELEMENT -> Description.scalar(address.type(), recordType);
            case CHARACTERS_AS_TEXT -> Description.scalar(STRING, recordType);
            default -> new Description(address.kind(), address.type(), address.capacity(), recordType);
        };
    }

    /** Turns a value that was read from the field into this shape. */
    void show(FieldAddress address, Sample value) {
        switch (this) {
            case AS_IT_IS -> {}
            case NOTHING_UNTIL_SET -> {
                if (address.isUnset()) {
                    value.setArray(Array.empty(STRING));
                }
            }
            case SHORT_TEXT -> value.setString(EpicsStrings.clip(value.getString(), EpicsStrings.SHORT));
            case CHARACTERS_AS_TEXT -> value.setString(EpicsStrings.fromBytes(value.getArray()));
            case ONLY_ELEMENT -> {
                ScalarType type = value.type();
                if (value.getArray().length() == 0) {
                    value.setString("");
                }
                Conversions.toScalar(value, type, 0);
            }
        }
    }

    /** The most bytes of one string that a put in this shape keeps. */
    int textRoom(FieldAddress address) {
        int size = address.field().textSize(address.record());
        if (size > 0) {
            return this == SHORT_TEXT ? EpicsStrings.SHORT : size - 1;
        } else if (this == CHARACTERS_AS_TEXT) {
            return address.capacity();
        }
        return address.type() == STRING ? EpicsStrings.SHORT : Integer.MAX_VALUE;
    }

    /** Turns a value that was sent in this shape into what the field takes. */
    Sample take(Sample value) {
        if (value.type() != STRING || value.isArray() || value.isStructure()) {
            return value;
        }
        return switch (this) {
            case SHORT_TEXT -> new Sample().setString(EpicsStrings.clip(value.getString(), EpicsStrings.SHORT));
            case CHARACTERS_AS_TEXT -> new Sample().setArray(EpicsStrings.toBytes(value.getString()));
            default -> value;
        };
    }
}
