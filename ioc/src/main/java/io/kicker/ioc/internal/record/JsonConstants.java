package io.kicker.ioc.internal.record;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of constant links that are written in JSON5. A single value is given as an array of one. */
final class JsonConstants {
    private static final Pattern CONST = Pattern.compile("\\{\\s*+[\"']?const[\"']?\\s*+:");
    private static final Pattern STRING_OR_HEX =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|(0[xX]\\p{XDigit}{1,16})");
    private static final JsonFactory JSON5 = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .build();

    private JsonConstants() {}

    /** The value of {@code {const: ...}}; null for any other type of link. */
    static @Nullable Array ofLink(String text) {
        var head = CONST.matcher(text);
        return head.lookingAt() ? ofArray(text.substring(head.end(), text.length() - 1)) : null;
    }

    static Array ofArray(String text) {
        List<Object> values = new ArrayList<>();
        try (JsonParser parser = JSON5.createParser(inDecimal(text))) {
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
            throw new IllegalArgumentException("the constant is not JSON: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (values.stream().anyMatch(String.class::isInstance)) {
            return Array.of(ScalarType.STRING, values);
        }
        return Array.of(values.stream().allMatch(Long.class::isInstance) ? ScalarType.LONG : ScalarType.DOUBLE, values);
    }

    /** Hexadecimal numbers are the one part of JSON5 that the parser lacks. */
    private static String inDecimal(String text) {
        return STRING_OR_HEX
                .matcher(text)
                .replaceAll(found -> found.group(1) == null ? "$0" : Long.toString(Literals.integer(found.group(1))));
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
