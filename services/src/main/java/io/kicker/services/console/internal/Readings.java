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
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.text.Printable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
            Thumbnail.of(structure)
                    .ifPresentOrElse(
                            image -> addImage(reading, image, excerpt),
                            () -> addStructure(reading, structure, excerpt));
            addSeverities(reading, structure);
            if (structure.has("alarm") && structure.get("alarm") instanceof Structure alarm) {
                addAlarm(reading, Alarm.from(alarm));
            }
            if (structure.has("timeStamp") && structure.get("timeStamp") instanceof Structure stamp) {
                addTime(reading, TimeStamps.from(stamp));
            }
            addMetadata(reading, Metadata.from(structure));
        } else {
            Metadata metadata = channel.metadata();
            if (description.kind() == Description.Kind.ENUM) {
                addEnum(reading, sample.getLong(), metadata.choices(), excerpt);
            } else {
                addPlain(reading, CharacterArrays.asShown(sample.value(), metadata.form()), excerpt);
            }
            addAlarm(reading, sample.alarm());
            addTime(reading, Instant.ofEpochSecond(0, sample.epochNanos()));
            addMetadata(reading, metadata);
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
            addPlain(
                    reading,
                    CharacterArrays.asShown(
                            structure.get("value"), Metadata.from(structure).form()),
                    excerpt);
        } else if (structure.has("value") && structure.get("value") instanceof Array members && isAllNumbers(members)) {
            addPlain(
                    reading,
                    Array.ofDoubles(members.toList().stream()
                            .mapToDouble(Readings::numberIn)
                            .toArray()),
                    excerpt);
        } else if (NormativeTypes.is(type, "NTTable") && type.find("value") instanceof StructureType) {
            List<Object> labels = structure.has("labels") && structure.get("labels") instanceof Array given
                    ? given.toList()
                    : List.of();
            reading.put("kind", "table");
            reading.putAll(excerpt.ofTable(labels, structure.getStructure("value")));
        } else {
            reading.put("kind", "structure");
            reading.put("id", Excerpt.ofText(type.id()));
            reading.put("value", excerpt.ofTree(structure));
        }
    }

    private static void addImage(Map<String, Object> reading, Thumbnail image, Excerpt excerpt) {
        reading.putAll(Json.object(
                "kind", "image", "width", image.x().size(), "height", image.y().size()));
        if (excerpt.detailed) {
            reading.put("picture", image.draw());
        }
    }

    /** A structure may say which severity each limit raises. One that leaves them all at 0 says nothing. */
    private static void addSeverities(Map<String, Object> reading, Structure structure) {
        List<Severity> severities = Stream.of("lowAlarm", "lowWarning", "highWarning", "highAlarm")
                .map(level -> "valueAlarm." + level + "Severity")
                .map(path -> structure.has(path) && structure.get(path) instanceof Number code ? code.intValue() : 0)
                .map(Severity::of)
                .toList();
        if (severities.stream().anyMatch(severity -> severity != Severity.NO_ALARM)) {
            reading.put("severities", severities);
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
        reading.put("label", index >= 0 && index < choices.size() ? Excerpt.ofText(choices.get((int) index)) : "");
        if (excerpt.detailed) {
            reading.put("choices", excerpt.ofList(Array.of(ScalarType.STRING, choices)));
        }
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
            reading.put("value", Excerpt.ofText(value.toString()));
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

    private static void addMetadata(Map<String, Object> reading, Metadata metadata) {
        reading.put("description", Excerpt.ofText(metadata.description()));
        reading.put("units", Excerpt.ofText(metadata.units()));
        // Whoever states no precision is left with 0, which would show 1.5 as 2.
        if (metadata.precision() > 0) {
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
