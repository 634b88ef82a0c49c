package io.kicker.services.finder.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes channels, properties and tags with exactly ChannelFinder's keys, since Phoebus rejects any other. */
public final class JsonOutput implements Closeable {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();
    private static final SerializableString NAME = new SerializedString("name");
    private static final SerializableString OWNER = new SerializedString("owner");
    private static final SerializableString VALUE = new SerializedString("value");
    private static final SerializableString CHANNELS = new SerializedString("channels");

    /** A definition's strings, which are escaped once for all the items that have it. */
    private record Spelling(SerializableString name, SerializableString owner) {}

    private final JsonGenerator json;
    private final Map<LabelKey, String> owners;
    private final Map<LabelKey, Spelling> spellings = new HashMap<>();

    public JsonOutput(OutputStream out, Map<LabelKey, String> owners) throws IOException {
        this(FACTORY.createGenerator(out), owners);
    }

    public JsonOutput(Writer out, Map<LabelKey, String> owners) throws IOException {
        this(FACTORY.createGenerator(out), owners);
    }

    private JsonOutput(JsonGenerator json, Map<LabelKey, String> owners) {
        this.json = json;
        this.owners = owners;
    }

    /** For whatever goes around the channels. */
    public JsonGenerator generator() {
        return json;
    }

    public void items(List<Item> items) throws IOException {
        json.writeStartArray();
        for (Item item : items) {
            item(item);
        }
        json.writeEndArray();
    }

    /** A page of items, and the number of matches. */
    public void counted(List<Item> page, int count) throws IOException {
        json.writeStartObject();
        json.writeFieldName(CHANNELS);
        items(page);
        json.writeNumberField("count", count);
        json.writeEndObject();
    }

    /** A page of items, and the id with which to ask for the next. */
    public void scrolled(List<Item> page) throws IOException {
        json.writeStartObject();
        json.writeStringField(
                "id", page.isEmpty() ? null : page.get(page.size() - 1).name());
        json.writeFieldName(CHANNELS);
        items(page);
        json.writeEndObject();
    }

    public void item(Item item) throws IOException {
        json.writeStartObject();
        json.writeFieldName(NAME);
        json.writeString(item.name());
        json.writeFieldName(OWNER);
        json.writeString(item.owner());
        labels(item, LabelKind.PROPERTY);
        labels(item, LabelKind.TAG);
        json.writeEndObject();
    }

    /** All the properties or all the tags, without their channels. */
    public void definitions(LabelKind kind) throws IOException {
        json.writeStartArray();
        for (LabelKey key : owners.keySet()) {
            if (key.kind() == kind) {
                definition(key, null, List.of());
            }
        }
        json.writeEndArray();
    }

    public void definition(LabelKey key, @Nullable String value, List<Item> items) throws IOException {
        Spelling spelling = spellings.computeIfAbsent(
                key,
                unused -> new Spelling(
                        new SerializedString(key.name()), new SerializedString(owners.getOrDefault(key, ""))));
        json.writeStartObject();
        json.writeFieldName(NAME);
        json.writeString(spelling.name());
        json.writeFieldName(OWNER);
        json.writeString(spelling.owner());
        if (!key.isTag()) {
            json.writeFieldName(VALUE);
            json.writeString(value);
        }
        json.writeFieldName(CHANNELS);
        items(items);
        json.writeEndObject();
    }

    private void labels(Item item, LabelKind kind) throws IOException {
        json.writeArrayFieldStart(kind == LabelKind.TAG ? "tags" : "properties");
        for (Label label : item.labels()) {
            if (label.key().kind() == kind) {
                definition(label.key(), label.value(), List.of());
            }
        }
        json.writeEndArray();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
