package io.kicker.ioc.scenario;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads, writes and compares answers, which are maps, lists, numbers, booleans and strings. */
final class Answers {
    static final String OK = "(ok)";
    static final String FAILED = "(failed)";
    static final String PENDING = "(pending)";
    static final String NOT_FOUND = "(no such channel)";

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Answers() {}

    static JsonNode read(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(json, e);
        }
    }

    static String write(Object answer) {
        if (answer instanceof Map<?, ?> parts) {
            return parts.entrySet().stream()
                    .map(part -> key(part.getKey().toString()) + ": " + write(part.getValue()))
                    .collect(joining(", ", "{", "}"));
        } else if (answer instanceof List<?> items) {
            return items.stream().map(Answers::write).collect(joining(", ", "[", "]"));
        } else if (answer instanceof Float single) {
            return Double.toString(single);
        }
        return answer instanceof String text ? TextNode.valueOf(text).toString() : answer.toString();
    }

    private static String key(String name) {
        return name.matches("\\w+") ? name : write(name);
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
        return (recorded.isBoolean() ? (Object) recorded.booleanValue() : recorded.asText()).equals(answer);
    }
}
