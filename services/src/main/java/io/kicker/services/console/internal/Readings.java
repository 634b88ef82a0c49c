package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.text.Printable;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Puts a PV's value, alarm and metadata in the form that the page shows. Its size is bounded, whatever the PV's. */
final class Readings {
    private Readings() {}

    /** @param detailed whether the page plots or lists the PV, and so needs more than the start of an array */
    static Map<String, Object> of(String name, Channel channel, Sample sample, boolean detailed) {
        Description description = channel.describe();
        Map<String, Object> reading = Json.object("name", name, "type", description.recordType());
        var excerpt = new Excerpt(detailed);
        if (sample.isStructure()) {
            Structure structure = sample.getStructure();
            addStructure(reading, structure, excerpt);
            if (structure.has("alarm") && structure.get("alarm") instanceof Structure alarm) {
                addAlarm(reading, Alarm.from(alarm));
            }
            if (structure.has("timeStamp") && structure.get("timeStamp") instanceof Structure stamp) {
                addTime(reading, TimeStamps.from(stamp));
            }
            addMetadata(reading, Metadata.from(structure), excerpt);
        } else {
            Metadata metadata = channel.metadata();
            if (description.kind() == Description.Kind.ENUM) {
                addEnum(reading, sample.getLong(), metadata.choices(), excerpt);
            } else {
                addPlain(reading, sample.value(), excerpt);
            }
            addAlarm(reading, sample.alarm());
            addTime(reading, Instant.ofEpochSecond(0, sample.epochNanos()));
            addMetadata(reading, metadata, excerpt);
        }
        return reading;
    }

    private static void addStructure(Map<String, Object> reading, Structure structure, Excerpt excerpt) {
        StructureType type = structure.type();
        if (PlainValue.isEnumIn(type)) {
            addEnum(
                    reading,
                    structure.getLong(PlainValue.INDEX),
                    PlainValue.choices(structure.getStructure("value")),
                    excerpt);
        } else if (PlainValue.isIn(type)) {
            addPlain(reading, structure.get("value"), excerpt);
        } else if (structure.has("value") && structure.get("value") instanceof Array members && isAllNumbers(members)) {
            addPlain(
                    reading,
                    Array.ofDoubles(members.toList().stream()
                            .mapToDouble(Readings::numberIn)
                            .toArray()),
                    excerpt);
        } else {
            boolean table = NormativeTypes.is(type, "NTTable") && type.find("value") instanceof StructureType;
            reading.put("kind", table ? "table" : "structure");
            reading.put("id", excerpt.ofText(type.id()));
            reading.put("value", excerpt.ofTree(structure));
        }
    }

    /** Whether this is a value of many channels, such as a gather's, that can be plotted. */
    private static boolean isAllNumbers(Array members) {
        return members.length() > 0
                && members.toList().stream()
                        .allMatch(member ->
                                member instanceof Any any && (any.value() == null || any.value() instanceof Number));
    }

    private static double numberIn(Object member) {
        return ((Any) member).value() instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private static void addEnum(Map<String, Object> reading, long index, List<String> choices, Excerpt excerpt) {
        reading.put("kind", "enum");
        reading.put("value", index);
        reading.put("label", index >= 0 && index < choices.size() ? excerpt.ofText(choices.get((int) index)) : "");
    }

    private static void addPlain(Map<String, Object> reading, Object value, Excerpt excerpt) {
        if (value instanceof Array array) {
            boolean numeric = array.elementType() != ScalarType.STRING && array.elementType() != ScalarType.BOOLEAN;
            reading.put("kind", numeric ? "array" : "list");
            reading.put("length", array.length());
            reading.putAll(numeric ? excerpt.ofNumbers(array) : Map.of("value", excerpt.ofList(array)));
        } else if (value instanceof Double || value instanceof Float) {
            reading.put("kind", "number");
            reading.put("value", value);
        } else {
            // As text, because JavaScript's numbers cannot hold every 64-bit integer.
            reading.put("kind", value instanceof Number ? "integer" : "text");
            reading.put("value", excerpt.ofText(value.toString()));
        }
    }

    private static void addAlarm(Map<String, Object> reading, Alarm alarm) {
        reading.put("severity", alarm.severity());
        reading.put("message", Printable.of(alarm.message()));
    }

    private static void addTime(Map<String, Object> reading, Instant time) {
        if (time.isAfter(TimeStamps.EPICS_EPOCH)) {
            reading.put("time", time.toEpochMilli());
        }
    }

    private static void addMetadata(Map<String, Object> reading, Metadata metadata, Excerpt excerpt) {
        reading.put("description", excerpt.ofText(metadata.description()));
        reading.put("units", excerpt.ofText(metadata.units()));
        if (metadata.precision() != Metadata.NO_PRECISION) {
            reading.put("precision", metadata.precision());
        }
        reading.put(
                "limits",
                List.of(
                        metadata.alarm().low(),
                        metadata.warning().low(),
                        metadata.warning().high(),
                        metadata.alarm().high()));
    }
}
