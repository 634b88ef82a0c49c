package io.kicker.services.finder.internal.transfer;

import io.kicker.ioc.file.TextFile;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.json.JsonEntry;
import io.kicker.services.finder.internal.json.JsonInput;
import io.kicker.services.finder.internal.table.Sink;
import io.kicker.services.finder.internal.table.TableReader;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a file as JSON or as a table, according to how it starts. */
public final class ImportFile {
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*[{\\]]|\\{\\s*[\"}])");
    private static final int SAMPLE = 4096;

    private ImportFile() {}

    public static void read(TextFile file, TableOptions options, Sink sink) throws IOException {
        try (var text = file.open()) {
            if (!file.toString().endsWith(".json") && !startsAsJson(text)) {
                TableReader.read(file, options, sink);
            } else if (!JsonInput.read(text, Settings.ofProcess(), json -> readJson(json, sink))) {
                throw FinderException.invalid("expected a list of channels, or an object with one under \"channels\"");
            }
        } catch (IllegalArgumentException e) {
            throw new FinderException(FinderException.Reason.INVALID, String.valueOf(e.getMessage()), e);
        }
    }

    private static boolean startsAsJson(BufferedReader text) throws IOException {
        char[] start = new char[SAMPLE];
        text.mark(SAMPLE);
        int length = Math.max(0, text.read(start));
        text.reset();
        return JSON_START.matcher(new String(start, 0, length)).lookingAt();
    }

    /** Says whether there was a list of channels. */
    private static boolean readJson(JsonInput json, Sink sink) throws IOException {
        if (json.isAtList()) {
            json.forEach(channel -> channel(json.line(), channel, sink));
            return true;
        }
        boolean[] found = {false};
        json.fields(field -> {
            switch (field) {
                case "channels" -> found[0] = json.isAtList() && readJson(json, sink);
                case "properties" -> json.forEach(entry -> definition(json.line(), LabelKind.PROPERTY, entry, sink));
                case "tags" -> json.forEach(entry -> definition(json.line(), LabelKind.TAG, entry, sink));
                default -> {
                    if (json.isAtList()) {
                        sink.note("passed over the list " + ItemTexts.quote(field));
                    }
                    return false;
                }
            }
            return true;
        });
        return found[0];
    }

    private static void channel(int line, JsonEntry channel, Sink sink) {
        define(line, LabelKind.PROPERTY, channel.properties(), sink);
        define(line, LabelKind.TAG, channel.tags(), sink);
        Item item = channel.toItem();
        for (JsonEntry property : channel.properties()) {
            LabelKey key = LabelKey.property(property.name());
            if (!property.value().equals(item.valueOf(key))) {
                throw FinderException.invalid("line " + line + ": the channel gives " + key + " two values");
            }
        }
        noteNested(line, channel, sink);
        sink.item(line, item);
    }

    private static void definition(int line, LabelKind kind, JsonEntry entry, Sink sink) {
        if (entry.owner().isEmpty()) {
            sink.note("line " + line + ": passed over " + new LabelKey(kind, entry.name()) + ", which has no owner");
        }
        noteNested(line, entry, sink);
        define(line, kind, List.of(entry), sink);
    }

    private static void noteNested(int line, JsonEntry entry, Sink sink) {
        if (!entry.channels().isEmpty()) {
            sink.note("line " + line + ": passed over the channels inside " + ItemTexts.quote(entry.name()));
        }
    }

    private static void define(int line, LabelKind kind, List<JsonEntry> entries, Sink sink) {
        try {
            entries.stream()
                    .filter(entry -> !entry.owner().isEmpty())
                    .forEach(entry -> sink.definition(new LabelKey(kind, entry.name()), entry.owner()));
        } catch (FinderException e) {
            throw e.at("line " + line);
        }
    }
}
