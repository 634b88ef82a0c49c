package io.kicker.ioc.internal.record.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.kicker.ioc.internal.loading.json.Json5;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.JsonSyntaxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of constant links that are written in JSON5. A single value is given as an array of one. */
final class JsonConstants {
    private static final Pattern CONST = Pattern.compile("\\{\\s*+[\"']?const[\"']?\\s*+:");

    private JsonConstants() {}

    /** The value of {@code {const: ...}}; null for any other type of link. */
    static @Nullable Array ofLink(String text) {
        var head = CONST.matcher(text);
        return head.lookingAt() ? ofArray(text.substring(head.end(), text.length() - 1)) : null;
    }

    static Array ofArray(String text) {
        List<Object> values = new ArrayList<>();
        try (JsonParser parser = Json5.parser(text)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    values.add(valueAt(parser));
                }
            } else {
                values.add(valueAt(parser));
            }
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("a constant link holds one value or one array");
            }
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the constant is not JSON: " + JsonSyntaxException.causeOf(e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (values.stream().anyMatch(String.class::isInstance)) {
            return Array.of(ScalarType.STRING, values);
        }
        return Array.of(values.stream().allMatch(Long.class::isInstance) ? ScalarType.LONG : ScalarType.DOUBLE, values);
    }

    private static Object valueAt(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return parser.getText();
        } else if (token == JsonToken.VALUE_NUMBER_INT) {
            return parser.getLongValue();
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            return parser.getDoubleValue();
        } else if (token == JsonToken.VALUE_TRUE || token == JsonToken.VALUE_FALSE) {
            return token == JsonToken.VALUE_TRUE ? 1L : 0L;
        }
        throw new IllegalArgumentException("a constant link holds only numbers and strings");
    }
}
