package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.STRING;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The standard structures that clients know how to show. Scalars, arrays and enums have QSRV 2's layout. */
public final class NormativeTypes {
    /** The standard {@code enum_t}. */
    public static final StructureType ENUM_VALUE = StructureType.builder("enum_t")
            .add("index", INT)
            .add("choices", STRING.array())
            .build();

    private NormativeTypes() {}

    /** Whether a type is the named normative type, such as {@code NTTable}, in any minor version. */
    public static boolean is(StructureType type, String name) {
        return type.id().startsWith("epics:nt/" + name + ":1.");
    }

    /** NTScalar. */
    public static StructureType scalar(ScalarType value) {
        return withMetadata(stamped("NTScalar", value), value);
    }

    /** NTScalarArray. */
    public static StructureType scalarArray(ScalarType element) {
        return withMetadata(stamped("NTScalarArray", element.array()), element);
    }

    /** NTEnum. */
    public static StructureType enumeration() {
        return stamped("NTEnum", ENUM_VALUE)
                .add(
                        "display",
                        StructureType.builder("").add("description", STRING).build())
                .build();
    }

    /** NTTable, whose columns must be arrays of scalars. */
    public static StructureType table(List<Field> columns) {
        for (Field column : columns) {
            if (!(column.type() instanceof ArrayType array && array.element() instanceof ScalarType)) {
                throw new IllegalArgumentException("column " + column.name() + " is not an array of scalars");
            }
        }
        return named("NTTable")
                .add("labels", STRING.array())
                .add("value", StructureType.of("", columns))
                .add("descriptor", STRING)
                .add("alarm", Alarm.TYPE)
                .add("timeStamp", TimeStamps.TYPE)
                .build();
    }

    /** An NTTable of columns of equal length, labelled with their names, in the map's order. */
    public static Structure tableOf(Map<String, Array> columns) {
        if (columns.values().stream().map(Array::length).distinct().count() > 1) {
            throw new IllegalArgumentException("the columns of a table must be of equal length");
        }
        Structure value = Structure.of(columns);
        return table(value.type().fields())
                .defaultValue()
                .with("labels", columns.keySet())
                .with("value", value);
    }

    /** An NTURI: the usual argument of a remote procedure call. */
    public static Structure uriOf(String path, Map<String, ?> query) {
        Structure arguments = Structure.of(query);
        return named("NTURI")
                .add("scheme", STRING)
                .add("authority", STRING)
                .add("path", STRING)
                .add("query", arguments.type())
                .build()
                .create("pva", "", path, arguments);
    }

    /** NTNDArray: an image, or any other array of several dimensions. */
    public static StructureType ndArray() {
        List<Field> pixels = Arrays.stream(ScalarType.values())
                .filter(type -> type != STRING)
                .map(type -> new Field(type + "Value", type.array()))
                .toList();
        var codec = StructureType.builder("codec_t").add("name", STRING).add("parameters", AnyType.ANY);
        var dimension = StructureType.builder("dimension_t")
                .add("size", INT)
                .add("offset", INT)
                .add("fullSize", INT)
                .add("binning", INT)
                .add("reverse", BOOLEAN);
        var attribute = named("NTAttribute")
                .add("name", STRING)
                .add("value", AnyType.ANY)
                .add("tags", STRING.array())
                .add("descriptor", STRING)
                .add("alarm", Alarm.TYPE)
                .add("timeStamp", TimeStamps.TYPE)
                .add("sourceType", INT)
                .add("source", STRING);
        return named("NTNDArray")
                .add("value", new UnionType("", pixels))
                .add("codec", codec.build())
                .add("compressedSize", LONG)
                .add("uncompressedSize", LONG)
                .add("uniqueId", INT)
                .add("dataTimeStamp", TimeStamps.TYPE)
                .add("alarm", Alarm.TYPE)
                .add("timeStamp", TimeStamps.TYPE)
                .add("dimension", dimension.build().array())
                .add("attribute", attribute.build().array())
                .build();
    }

    /** NTMultiChannel: the values of many channels, of any types. */
    public static StructureType multiChannel() {
        return channels("NTMultiChannel", AnyType.ANY);
    }

    /** NTScalarMultiChannel: one scalar from each of many channels. */
    public static StructureType scalarMultiChannel(ScalarType element) {
        return channels("NTScalarMultiChannel", element);
    }

    private static StructureType channels(String name, Type element) {
        return named(name)
                .add("value", element.array())
                .add("channelName", STRING.array())
                .add("descriptor", STRING)
                .add("alarm", Alarm.TYPE)
                .add("timeStamp", TimeStamps.TYPE)
                .add("severity", INT.array())
                .add("status", INT.array())
                .add("message", STRING.array())
                .add("secondsPastEpoch", LONG.array())
                .add("nanoseconds", INT.array())
                .add("userTag", INT.array())
                .add("isConnected", BOOLEAN.array())
                .build();
    }

    private static StructureType.Builder named(String name) {
        return StructureType.builder("epics:nt/" + name + ":1.0");
    }

    private static StructureType.Builder stamped(String name, Type value) {
        return named(name).add("value", value).add("alarm", Alarm.TYPE).add("timeStamp", TimeStamps.TYPE);
    }

    private static StructureType withMetadata(StructureType.Builder type, ScalarType limit) {
        var display = StructureType.builder("");
        if (!limit.isInteger() && !limit.isFloating()) {
            return type.add(
                            "display",
                            display.add("description", STRING)
                                    .add("units", STRING)
                                    .build())
                    .build();
        }
        display.add("limitLow", limit)
                .add("limitHigh", limit)
                .add("description", STRING)
                .add("units", STRING)
                .add("precision", INT)
                .add("form", ENUM_VALUE);
        var control = StructureType.builder("")
                .add("limitLow", limit)
                .add("limitHigh", limit)
                .add("minStep", limit);
        var valueAlarm = StructureType.builder("").add("active", BOOLEAN);
        List<String> levels = List.of("lowAlarm", "lowWarning", "highWarning", "highAlarm");
        levels.forEach(level -> valueAlarm.add(level + "Limit", limit));
        levels.forEach(level -> valueAlarm.add(level + "Severity", INT));
        return type.add("display", display.build())
                .add("control", control.build())
                .add("valueAlarm", valueAlarm.add("hysteresis", DOUBLE).build())
                .build();
    }
}
