package io.kicker.ioc.internal.record.engine;

import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.JsonReader;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of constant links that are written in JSON5. A single value is given as an array of one. */
final class JsonConstants {
    private static final Pattern CONST = Pattern.compile("\\{\\s*+[\"']?const[\"']?\\s*+:");

    private JsonConstants() {}

    /** The value of {@code {const: ...}}; null for any other type of link. */
    static @Nullable Array ofLink(String text, Settings settings) {
        var head = CONST.matcher(text);
        return head.lookingAt() ? ofArray(text.substring(head.end(), text.length() - 1), settings) : null;
    }

    static Array ofArray(String text, Settings settings) {
        Object json = JsonReader.readJson5(text, settings);
        List<Object> values = (json instanceof List<?> items ? items : Collections.singletonList(json))
                .stream().map(JsonConstants::scalar).toList();
        if (values.stream().anyMatch(String.class::isInstance)) {
            return Array.of(ScalarType.STRING, values);
        }
        return Array.of(values.stream().allMatch(Long.class::isInstance) ? ScalarType.LONG : ScalarType.DOUBLE, values);
    }

    private static Object scalar(@Nullable Object json) {
        if (json instanceof String || json instanceof Number) {
            return json;
        } else if (json instanceof Boolean flag) {
            return flag ? 1L : 0L;
        }
        throw new IllegalArgumentException("a constant link holds only numbers and strings");
    }
}
