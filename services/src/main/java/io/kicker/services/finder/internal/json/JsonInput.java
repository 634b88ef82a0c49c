package io.kicker.services.finder.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.text.Printable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOPredicate;

/** Reads channels, properties and tags as a stream. Every fault is a {@link FinderException} that names its line. */
public final class JsonInput {
    /** Bounds the memory that one request, or one entry of a file, can take. */
    private static final Limit ENTRIES = Limit.of("EPICS_KICKER_MAX_FINDER_ENTRIES", 1_000_000);

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(32)
                    .maxStringLength(100_000)
                    .build())
            .build();

    private final JsonParser json;
    private final Settings settings;
    private int entriesHeld;
    private int entryLine;

    private JsonInput(JsonParser json, Settings settings) {
        this.settings = settings;
        this.json = json;
    }

    /** Reads a whole text, which must hold one value. */
    public static <T> T read(Reader text, Settings settings, IOFunction<JsonInput, T> step) throws IOException {
        try (JsonParser json = FACTORY.createParser(text)) {
            var in = new JsonInput(json, settings);
            try {
                json.nextToken();
                T value = step.apply(in);
                if (json.nextToken() != null) {
                    throw in.fault("there is more after the end of the JSON");
                }
                return value;
            } catch (StreamConstraintsException e) {
                throw in.fault("the JSON is nested too deeply, or has a value that is too long");
            } catch (JsonProcessingException e) {
                throw in.fault(
                        "bad JSON: " + Printable.whole(e.getOriginalMessage().replaceAll(" \\([^(]*\\[Source.*", "")));
            }
        }
    }

    public boolean isAtList() {
        return json.currentToken() == JsonToken.START_ARRAY;
    }

    /** The line on which the entry starts that {@link #forEach} is giving. */
    public int line() {
        return entryLine;
    }

    /** Reads a list of any length, holding one entry at a time. */
    public void forEach(Consumer<JsonEntry> action) throws IOException {
        expect(JsonToken.START_ARRAY, "a list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            entriesHeld = 0;
            entryLine = json.currentTokenLocation().getLineNr();
            action.accept(entry());
        }
    }

    public List<JsonEntry> entries() throws IOException {
        return list(JsonInput::entry);
    }

    public List<String> names() throws IOException {
        return list(in -> {
            countEntry();
            return text();
        });
    }

    public JsonEntry entry() throws IOException {
        countEntry();
        var entry = new Object() {
            String name = "";
            String owner = "";
            String value = "";
            List<JsonEntry> properties = List.of();
            List<JsonEntry> tags = List.of();
            List<JsonEntry> channels = List.of();
        };
        fields(field -> {
            switch (field) {
                case "name" -> entry.name = text();
                case "owner" -> entry.owner = text();
                case "value" -> entry.value = text();
                case "properties" -> entry.properties = optionalEntries();
                case "tags" -> entry.tags = optionalEntries();
                case "channels" -> entry.channels = optionalEntries();
                default -> {
                    return false;
                }
            }
            return true;
        });
        return new JsonEntry(entry.name, entry.owner, entry.value, entry.properties, entry.tags, entry.channels);
    }

    /** The reader takes the value of each field that it is told of, or returns false to have it passed over. */
    public void fields(IOPredicate<String> reader) throws IOException {
        expect(JsonToken.START_OBJECT, "an object");
        for (String field; (field = json.nextFieldName()) != null; ) {
            json.nextToken();
            if (!reader.test(field)) {
                json.skipChildren();
            }
        }
    }

    private List<JsonEntry> optionalEntries() throws IOException {
        return json.currentToken() == JsonToken.VALUE_NULL ? List.of() : entries();
    }

    private <T> List<T> list(IOFunction<JsonInput, T> element) throws IOException {
        expect(JsonToken.START_ARRAY, "a list");
        var elements = new ArrayList<T>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            elements.add(element.apply(this));
        }
        return List.copyOf(elements);
    }

    /** pyCFClient sends whatever value it is given, so a number or a boolean stands for its text. */
    private String text() throws IOException {
        if (!json.currentToken().isScalarValue()) {
            throw fault("expected text");
        }
        return json.currentToken() == JsonToken.VALUE_NULL ? "" : json.getText();
    }

    private void countEntry() {
        if (++entriesHeld > settings.get(ENTRIES)) {
            throw fault("there are more than " + settings.describe(ENTRIES, "channels, properties and tags at once"));
        }
    }

    private void expect(JsonToken token, String what) {
        if (json.currentToken() != token) {
            throw fault("expected " + what);
        }
    }

    private FinderException fault(String message) {
        return FinderException.invalid("line " + json.currentLocation().getLineNr() + ": " + message);
    }
}
