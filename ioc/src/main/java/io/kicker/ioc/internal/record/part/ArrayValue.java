package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.ULONG;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** VAL as an array whose type of element is FTVL, and whose length is NORD. */
public final class ArrayValue {
    private static final List<ScalarType> TYPES =
            List.of(STRING, BYTE, UBYTE, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, USHORT);
    private static final Choices NAMES = Choices.of(
            "STRING", "CHAR", "UCHAR", "SHORT", "USHORT", "LONG", "ULONG", "INT64", "UINT64", "FLOAT", "DOUBLE",
            "ENUM");

    public final ArrayField val;
    public final IntField capacity;
    public final IntField nord;

    private final Tracked postedLength;

    /** Takes the name of the field that gives the capacity, and the type of NORD. */
    public ArrayValue(Fields fields, String capacityName, ScalarType lengthType) {
        capacity = capacity(fields, capacityName);
        nord = fields.integer("NORD", lengthType, READ_ONLY);
        postedLength = new Tracked(nord, fields.hidden(UINT));
        ChoiceField ftvl = elementType(fields, "FTVL");
        val = fields.add(
                new ArrayField(fields, "VAL", record -> typeIn(ftvl, record), capacity, nord, PROCESSES, ON_SCALE));
        new Display(
                fields,
                DOUBLE,
                (record, field) -> field == val
                        ? ftvl.isSet(record) && ftvl.get(record) != TYPES.size() - 1
                        : field.name().endsWith("OPR"));
        nord.present((record, into) -> into.ranges(new Range(0, capacity.asDouble(record))));
        val.afterPut(postedLength::postAfterPut);
        fields.onInitialValue(record -> postedLength.postChange(record, 0));
        fields.onSizing(record -> nord.set(record, 0));
    }

    /** Declares a field that gives the most elements of an array, which is at least 1. */
    public static IntField capacity(Fields fields, String name) {
        IntField capacity = fields.integer(name, UINT, READ_ONLY).initially(1).atMost(ArrayField.MAX_CAPACITY);
        fields.onSizing(record -> capacity.set(record, Math.max(1, capacity.get(record))));
        return capacity;
    }

    /** Declares a field that gives the type of an array's elements. */
    public static ChoiceField elementType(Fields fields, String name) {
        return fields.menu(name, NAMES, READ_ONLY);
    }

    /** As the other method, with a type that holds unless a file gives another. */
    public static ChoiceField elementType(Fields fields, String name, ScalarType initial) {
        ChoiceField field = elementType(fields, name);
        field.initially(TYPES.indexOf(initial));
        return field;
    }

    public static ScalarType typeIn(ChoiceField elementType, DbRecord record) {
        int index = elementType.getInt(record);
        return index < TYPES.size() ? TYPES.get(index) : UBYTE;
    }

    /** Makes an array of one element start as a scalar does, with a zero in it. */
    public void fillIfSingle(DbRecord record) {
        if (capacity.get(record) == 1 && !nord.isSet(record)) {
            nord.set(record, 1);
            val.invalidate(record);
        }
    }

    /** Takes the present length for the last that was posted. */
    public void reset(DbRecord record) {
        postedLength.reset(record);
    }

    /** Settles the alarm, and posts NORD if it has changed. Returns the alarm's events. */
    public int postLength(DbRecord record) {
        int events = record.settleAlarm();
        postedLength.postChange(record, 0);
        return events;
    }
}
