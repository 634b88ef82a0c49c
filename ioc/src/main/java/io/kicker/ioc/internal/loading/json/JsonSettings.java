package io.kicker.ioc.internal.loading.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.kicker.pvdata.internal.PvDataLimits;
import io.kicker.text.JsonSyntaxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads settings that are written in JSON5. Bad input is an {@link IllegalArgumentException}. */
public final class JsonSettings {
    /** An object. Its members keep their order, and a key may come more than once. */
    public record Members(List<Member> all) {}

    /** The value is a {@code Long}, {@code Double}, {@code Boolean}, {@code String} or {@link Members}. */
    public record Member(String key, Object value, int line) {}

    private JsonSettings() {}

    /** Reads a tree of settings: objects and single values, without arrays or nulls. */
    public static List<Member> read(String text) {
        try (JsonParser parser = Json5.parser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("expected a JSON object");
            }
            List<Member> members = membersAt(parser, 1);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("more follows the JSON object");
            }
            return members;
        } catch (JsonProcessingException e) {
            String place =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new IllegalArgumentException("bad JSON" + place + ": " + JsonSyntaxException.causeOf(e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Member> membersAt(JsonParser parser, int depth) throws IOException {
        if (depth > PvDataLimits.JSON_DEPTH.value()) {
            throw new IllegalArgumentException(
                    "the JSON is nested more than " + PvDataLimits.JSON_DEPTH.describe("deep"));
        }
        List<Member> members = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            int line = parser.currentTokenLocation().getLineNr();
            Object value = switch (parser.nextToken()) {
                case START_OBJECT -> new Members(membersAt(parser, depth + 1));
                case VALUE_STRING -> parser.getText();
                case VALUE_NUMBER_INT -> parser.getLongValue();
                case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
                case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                default -> throw new IllegalArgumentException('"' + key + "\" cannot be an array or null");
            };
            members.add(new Member(key, value, line));
        }
        return members;
    }
}
