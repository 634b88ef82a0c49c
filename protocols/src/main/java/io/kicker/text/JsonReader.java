package io.kicker.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses JSON, as people type it, to plain Java objects. It uses Jackson's streaming core alone, which loads quickly. */
public final class JsonReader {
    public static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_JSON_DEPTH", 200, 500);

    /** A string need not be closed, or the search for its end would begin anew at each quote inside it. */
    private static final Pattern STRING_OR_HEX = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|\\b(0[xX]\\p{XDigit}{1,16})\\b", Pattern.DOTALL);

    private static final JsonFactory TYPED = relaxed()
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final JsonFactory JSON5 = relaxed()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private final JsonParser parser;
    private final boolean json5;
    private final Settings settings;
    private final int deepest;

    private JsonReader(JsonParser parser, boolean json5, Settings settings) {
        this.parser = parser;
        this.json5 = json5;
        this.settings = settings;
        deepest = settings.get(DEPTH);
    }

    /**
     * Gives {@link JsonObject}s, lists, numbers, strings, booleans and nulls. Comments, single quotes, bare keys, NaN
     * and trailing commas are allowed.
     *
     * @throws JsonSyntaxException also for a repeated key or an unknown escape, by which a value would be lost
     */
    public static @Nullable Object read(String json, Settings settings) {
        return read(json.startsWith("\uFEFF") ? json.substring(1) : json, false, settings);
    }

    /**
     * Reads JSON5, as EPICS Base does in links and filters. Keys may repeat, any character may be escaped, and whole
     * numbers, which may be hexadecimal, are {@code Long}s.
     */
    public static @Nullable Object readJson5(String json, Settings settings) {
        // Hexadecimal numbers are the one part of JSON5 that Jackson lacks.
        String decimal = STRING_OR_HEX
                .matcher(json)
                .replaceAll(found -> found.group(1) == null
                        ? "$0"
                        : Long.toString(Long.parseUnsignedLong(found.group(1).substring(2), 16)));
        return read(decimal, true, settings);
    }

    private static JsonFactoryBuilder relaxed() {
        return new JsonFactoryBuilder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
                .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
                .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS);
    }

    private static @Nullable Object read(String json, boolean json5, Settings settings) {
        try (JsonParser parser = (json5 ? JSON5 : TYPED).createParser(json)) {
            return new JsonReader(parser, json5, settings).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "there is no value");
            }
            Object value = value(0);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more follows the value", parser.currentTokenLocation());
            }
            return value;
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
            throw new JsonSyntaxException(place.getLineNr(), place.getColumnNr(), causeOf(e), e);
        }
    }

    private @Nullable Object value(int depth) throws IOException {
        if (depth > deepest) {
            throw new JsonParseException(parser, "nested more than " + settings.describe(DEPTH, "deep"));
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                JsonLocation start = parser.currentTokenLocation();
                var members = new JsonObject(start.getLineNr(), start.getColumnNr());
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    int line = parser.currentTokenLocation().getLineNr();
                    parser.nextToken();
                    members.add(new JsonObject.Member(name, value(depth + 1), line));
                }
                yield members;
            }
            case START_ARRAY -> {
                var items = new ArrayList<@Nullable Object>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(depth + 1));
                }
                yield items;
            }
            case VALUE_NUMBER_INT -> json5 ? Long.valueOf(parser.getLongValue()) : parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> fraction();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    private double fraction() throws IOException {
        double value = parser.getDoubleValue();
        if (!json5 && Double.isInfinite(value) && !parser.getText().contains("I")) {
            throw new JsonParseException(
                    parser, '"' + Printable.of(parser.getText(), 60) + "\" is out of range for double");
        }
        return value;
    }

    /** What Jackson has found wrong, without what it goes on to say of its own settings. */
    private static String causeOf(JsonProcessingException fault) {
        return fault.getOriginalMessage()
                .replaceFirst("(?s)( \\((start marker|for \\w+ starting) at|: enable `).*", "")
                .replaceFirst("(?s), from `.*", ")");
    }
}
