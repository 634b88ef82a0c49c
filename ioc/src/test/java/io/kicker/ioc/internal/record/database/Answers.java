package io.kicker.ioc.internal.record.database;

import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.USHORT;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
import io.kicker.channel.internal.Labelled;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a client would make of a channel's value, in the words of a scenario's recorded answers. */
final class Answers {
    /** The types of Channel Access, by the names that scenarios give them. */
    static final Map<String, ScalarType> TYPES = Map.of(
            "string", STRING, "short", SHORT, "float", FLOAT, "enum", USHORT, "char", UBYTE, "long", INT, "double",
            DOUBLE);

    private static final long NEVER = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    private Answers() {}

    static Map<String, Object> info(Channel channel) {
        Description description = channel.describe();
        String access = channel.rights().canWrite() ? "rw" : "r";
        return Map.of("type", nativeType(description), "count", description.capacity(), "access", access);
    }

    private static String nativeType(Description description) {
        return switch ((ScalarType) description.type()) {
            case STRING -> "string";
            case BYTE, UBYTE -> "char";
            case SHORT -> "short";
            case USHORT -> description.kind() == Kind.ENUM ? "enum" : "long";
            case INT -> "long";
            case FLOAT -> "float";
            default -> "double";
        };
    }

    /** All that Channel Access could say, with the value in the type that an option such as {@code time_string} names. */
    static Map<String, Object> overCa(Channel channel, Sample sample, String as, String stamp) {
        String named = as.substring(as.indexOf('_') + 1);
        String typeName = TYPES.containsKey(named) ? named : nativeType(channel.describe());
        ScalarType type = Objects.requireNonNull(TYPES.get(typeName));
        Metadata metadata = channel.metadata();
        Map<String, Object> answer = new HashMap<>();
        if (as.equals("text")) {
            answer.put("count", sample.getArray().length());
            answer.put("value", EpicsStrings.fromBytes(sample.getArray()));
        } else if (type == STRING && channel.describe().kind() == Kind.ENUM) {
            answer.put("value", ((Labelled) channel).label((int) sample.getLong()));
        } else {
            List<Object> values =
                    Conversions.toArray(sample, type, Integer.MAX_VALUE, metadata.precision()).toList().stream()
                            .map(value ->
                                    value instanceof String text ? EpicsStrings.clip(text, EpicsStrings.SHORT) : value)
                            .toList();
            answer.put("value", values.size() == 1 ? values.get(0) : values);
        }
        answer.put("type", typeName);
        answer.put("status", sample.alarm().condition().name());
        answer.put("severity", sample.alarm().severity().name());
        answer.put("timeStamp", sample.epochNanos() == NEVER ? "unset" : stamp);
        answer.put("precision", metadata.precision() == Metadata.NO_PRECISION ? 0 : metadata.precision());
        answer.put("units", EpicsStrings.clip(metadata.units(), 7));
        answer.put("states", metadata.choices());
        putRange(answer, "display low", "display high", metadata.display(), type);
        putRange(answer, "control low", "control high", metadata.control(), type);
        putRange(answer, "low", "high", metadata.warning(), type);
        putRange(answer, "lolo", "hihi", metadata.alarm(), type);
        return answer;
    }

    private static void putRange(Map<String, Object> answer, String low, String high, Range range, ScalarType type) {
        answer.put(low, type.isInteger() && Double.isNaN(range.low()) ? 0 : range.low());
        answer.put(high, type.isInteger() && Double.isNaN(range.high()) ? 0 : range.high());
    }

    static Map<String, Object> overPva(Sample sample) {
        if (sample.isStructure()) {
            Map<String, Object> marked = new HashMap<>();
            sample.changes()
                    .paths(sample.getStructure().type())
                    .forEach(
                            path -> marked.put(path, plain(sample.getStructure().get(path))));
            marked.put("marked", marked.size());
            return marked;
        }
        Object value = sample.isArray() ? sample.getArray().toList() : sample.value();
        return Map.of(
                "value",
                value,
                "value.index",
                value,
                "alarm.severity",
                sample.alarm().severity().code(),
                "alarm.message",
                sample.alarm().message());
    }

    private static Object plain(Object value) {
        if (value instanceof Any any) {
            return plain(Objects.requireNonNullElse(any.value(), "(empty)"));
        } else if (value instanceof Array array) {
            return array.toList().stream().map(Answers::plain).toList();
        } else if (value instanceof Structure structure) {
            return structure.toMap();
        }
        return value instanceof Boolean ? value.toString() : value;
    }

    /** A structure's id and its fields' names, in order. */
    static Map<String, Object> outline(Channel channel) {
        var type = (StructureType) channel.describe().type();
        return Map.of(
                "id",
                type.id().isEmpty() ? "structure" : type.id(),
                "order",
                type.fields().stream().map(Field::name).collect(Collectors.joining(" ")));
    }

    /** How a stamp relates to the one before it in a subscription. */
    static String relation(long time, long previous) {
        return previous == NEVER || previous == 0 ? "set" : time == previous ? "same" : "advanced";
    }

    /** Whether an answer has all that was recorded. Reals may differ in their last digits. */
    static boolean agrees(JsonNode recorded, @Nullable Object answer) {
        if (recorded.isObject()) {
            return answer instanceof Map<?, ?> parts
                    && recorded.properties().stream()
                            .allMatch(part -> agrees(part.getValue(), parts.get(part.getKey())));
        } else if (recorded.isArray()) {
            return answer instanceof List<?> items
                    && items.size() == recorded.size()
                    && IntStream.range(0, items.size()).allMatch(i -> agrees(recorded.get(i), items.get(i)));
        } else if (recorded.isIntegralNumber() && answer instanceof Long exact) {
            return exact == recorded.longValue();
        } else if (recorded.isNumber()) {
            double wanted = recorded.doubleValue();
            return answer instanceof Number number
                    && (Double.compare(number.doubleValue(), wanted) == 0
                            || (Double.isFinite(wanted)
                                    && Math.abs(number.doubleValue() - wanted) <= 1e-10 * Math.abs(wanted)));
        }
        return recorded.asText().equals(answer);
    }
}
