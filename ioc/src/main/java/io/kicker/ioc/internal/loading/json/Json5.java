package io.kicker.ioc.internal.loading.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.kicker.text.JsonSyntaxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;

/** JSON5, the dialect of JSON that databases are written in. */
public final class Json5 {
    /** A string need not be closed, or the search for its end would begin anew at each quote inside it. */
    private static final Pattern STRING_OR_HEX = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|\\b(0[xX]\\p{XDigit}{1,16})\\b", Pattern.DOTALL);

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

    private Json5() {}

    /** Apart, since making a mapper is slow and most databases never need one. */
    private static final class Trees {
        static final ObjectReader READER =
                new JsonMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    /**
     * Reads one value.
     *
     * @throws IllegalArgumentException with the cause, if the text is not JSON5
     */
    public static JsonNode tree(String text) {
        try (JsonParser parser = parser(text)) {
            JsonNode tree = Trees.READER.readTree(parser);
            return tree == null ? Trees.READER.missingNode() : tree;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("this is not JSON: " + JsonSyntaxException.causeOf(e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonParser parser(String text) throws IOException {
        return JSON5.createParser(inDecimal(text));
    }

    /** Hexadecimal numbers are the one part of JSON5 that the parser lacks. */
    private static String inDecimal(String text) {
        return STRING_OR_HEX
                .matcher(text)
                .replaceAll(found -> found.group(1) == null
                        ? "$0"
                        : Long.toString(Long.parseUnsignedLong(found.group(1).substring(2), 16)));
    }
}
