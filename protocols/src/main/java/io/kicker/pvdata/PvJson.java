package io.kicker.pvdata;

import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import org.jspecify.annotations.Nullable;

/**
 * Values and types as JSON. Bad input is an {@link IllegalArgumentException} that names the place.
 *
 * <p><b>Values.</b> A structure is an object, and a union is an object with its one member, or null. Integers keep all
 * their digits. JSON has no NaN or infinities, so they are the strings {@code "NaN"}, {@code "Infinity"} and
 * {@code "-Infinity"}. An {@code any} is its content, or null; {@code {"@type": "ushort", "@value": 3}} also gives
 * the content's type.
 *
 * <p><b>Types.</b>
 *
 * <table>
 * <caption>The notation for types</caption>
 * <tr><td>{@code "double"}, {@code "uint[]"}, {@code "any"}<td>scalars, {@code any}, and arrays
 * <tr><td>{@code {"x": "double", "@id": "point_t"}}<td>a structure; the id is optional
 * <tr><td>{@code {"@union": {"n": "int", "s": "string"}}}<td>a union, which may have an id too
 * <tr><td>{@code [{"x": "double"}]}<td>an array of any of these
 * <tr><td>{@code "alarm_t"}, {@code "time_t"}, {@code "enum_t"}<td>the standard structures
 * <tr><td>{@code "NTScalar<double>"}, {@code "NTScalarArray<int>"}, {@code "NTScalarMultiChannel<double>"},
 *     {@code "NTEnum"}, {@code "NTNDArray"}, {@code "NTMultiChannel"}<td>normative types
 * <tr><td>{@code {"@table": {"name": "string", "x": "double"}}}<td>an NTTable with these columns
 * </table>
 *
 * <p>What is written is strict JSON. What is read may also have comments, single quotes, bare keys, a bare NaN or
 * Infinity, and trailing commas. It may be nested 200 deep, unless {@code EPICS_KICKER_MAX_JSON_DEPTH}
 * says otherwise.
 */
public final class PvJson {
    private PvJson() {}

    /**
     * A value on one line. Maps, collections, enums, instants and Java records may stand around it, as in a report. A
     * record is an object of its components, without those that are an empty {@code Optional}.
     */
    public static String write(@Nullable Object value) {
        return JsonWriter.write(value, JsonWriter.Style.PLAIN);
    }

    /** As {@link #write}, with a line for each field. */
    public static String writeIndented(@Nullable Object value) {
        return JsonWriter.write(value, JsonWriter.Style.INDENTED);
    }

    /** As {@link #write}, with the type of each {@link Any}, so that reading gives back an equal value. */
    public static String writeExact(@Nullable Object value) {
        return JsonWriter.write(value, JsonWriter.Style.EXACT);
    }

    /** Reads a value of a known type. Fields that are left out keep their defaults. */
    public static Object read(String json, Type type) {
        return convert(JsonReader.read(json, Settings.ofProcess()), type);
    }

    /** As {@link #read(String, Type)}, from what {@link JsonReader} gives. */
    public static Object convert(@Nullable Object json, Type type) {
        return JsonValues.convert(json, type);
    }

    /** Reads a structure's fields over those of another, which keeps the rest. A key may be a path. */
    public static Structure update(Structure original, String json) {
        return JsonValues.update(original, JsonReader.read(json, Settings.ofProcess()));
    }

    /** Reads a value and infers its type. Whole numbers are {@code int}, or {@code long} or {@code ulong} if need be. */
    public static Any read(String json) {
        return JsonValues.infer(JsonReader.read(json, Settings.ofProcess()));
    }

    public static String writeType(Type type) {
        return write(JsonTypes.describe(type));
    }

    public static Type readType(String json) {
        return toType(JsonReader.read(json, Settings.ofProcess()));
    }

    /** As {@link #readType}, from what {@link JsonReader} gives. */
    public static Type toType(@Nullable Object json) {
        return JsonTypes.interpret(json);
    }
}
