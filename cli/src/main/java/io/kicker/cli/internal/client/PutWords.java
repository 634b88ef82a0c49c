package io.kicker.cli.internal.client;

import io.kicker.limit.Settings;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.text.JsonReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the words after a PV's name mean. That depends on its type, so that any text can be written to a string. */
record PutWords(String name, List<String> words, StructureType type) {

    /** @param bytesAsText whether an array of bytes is to be given text, even if that looks like numbers */
    Object value(boolean bytesAsText) {
        String text = String.join(" ", words);
        if (bytesAsText) {
            return text;
        }
        Type field = type.find("value");
        if (words.stream().allMatch(word -> typeOfPair(word) != null)) {
            return pairs();
        }
        if (isJson(text, field)) {
            return parse(text);
        }
        if (field instanceof ArrayType array) {
            return isBytes(array) && !words.stream().allMatch(word -> word.matches("[+-]?(\\d+|0[xX]\\p{XDigit}+)"))
                    ? text
                    : words;
        }
        return text;
    }

    private Map<String, Object> pairs() {
        var fields = new LinkedHashMap<String, Object>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (fields.put(pair[0], isJson(pair[1], typeOfPair(word)) ? parse(pair[1]) : pair[1]) != null) {
                throw new IllegalArgumentException("the field " + pair[0] + " of " + name + " is given twice");
            }
        }
        return fields;
    }

    /** The type of the field that a word such as {@code x=1} names. Where no bare value would do, any name counts. */
    private @Nullable Type typeOfPair(String word) {
        int equals = word.indexOf('=');
        if (equals <= 0 || word.startsWith("{")) {
            return null;
        }
        String path = word.substring(0, equals);
        Type field = type.find(path) != null ? type.find(path) : type.find("value." + path);
        return field == null && type.find("value") == null ? ScalarType.STRING : field;
    }

    private static boolean isJson(String text, @Nullable Type target) {
        return target != ScalarType.STRING && (text.startsWith("{") || text.startsWith("["));
    }

    static boolean isBytes(ArrayType array) {
        return array.element() == ScalarType.BYTE || array.element() == ScalarType.UBYTE;
    }

    private Object parse(String json) {
        try {
            return Objects.requireNonNull(JsonReader.read(json, Settings.ofProcess()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the value for " + name + " starts like JSON, but " + e.getMessage(), e);
        }
    }
}
