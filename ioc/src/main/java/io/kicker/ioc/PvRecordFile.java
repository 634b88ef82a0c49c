package io.kicker.ioc;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import io.kicker.text.JsonSyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads structured records from a JSON file. */
final class PvRecordFile {
    private static final int VERSION = 1;

    private static final List<String> FILE_KEYS = List.of("version", "records");
    private static final List<String> RECORD_KEYS = List.of("name", "type", "initial", "capacity", "scan", "readOnly");

    private final Path file;
    private final Settings settings;

    PvRecordFile(Path file, Settings settings) {
        this.file = file;
        this.settings = settings;
    }

    static boolean isOne(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /**
     * Hands over each record, or else its fault. The receiver refuses one by an {@link IllegalArgumentException}.
     *
     * @throws LoadException if the file as a whole is faulty
     */
    void load(Macros macros, Consumer<PvRecord> receiver, Consumer<LoadException> faulty) {
        if (!(parse(expand(macros)) instanceof JsonObject document)) {
            throw fault(1, 1, "expected {\"version\": " + VERSION + ", \"records\": [...]}");
        }
        at(document, "", () -> {
            for (Object entry : records(document)) {
                if (!(entry instanceof JsonObject record)) {
                    throw new IllegalArgumentException("each of \"records\" must be an object");
                }
                try {
                    at(
                            record,
                            record.get("name") instanceof String name ? name + ": " : "",
                            () -> receiver.accept(record(record)));
                } catch (LoadException e) {
                    faulty.accept(e);
                }
            }
        });
    }

    private String expand(Macros macros) {
        var text = new StringBuilder();
        try (var lines = LineReader.open(file, settings)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                try {
                    text.append(macros.expand(line, settings)).append('\n');
                } catch (IllegalArgumentException e) {
                    throw fault(lines.number(), line.indexOf('$') + 1, String.valueOf(e.getMessage()));
                }
                if (text.length() > settings.get(DbLoader.JSON_LENGTH)) {
                    throw fault(
                            lines.number(),
                            0,
                            "the file is over the limit of " + settings.describe(DbLoader.JSON_LENGTH, "characters"));
                }
            }
        } catch (IOException e) {
            throw fault(0, 0, LineReader.reason(e));
        }
        return text.toString();
    }

    private @Nullable Object parse(String text) {
        try {
            return JsonReader.read(text, settings);
        } catch (JsonSyntaxException e) {
            throw fault(e.line(), e.column(), e.reason());
        }
    }

    private static List<?> records(JsonObject document) {
        if (!document.containsKey("version")) {
            throw new IllegalArgumentException("\"version\": " + VERSION + " is missing");
        }
        Object version = setting(document, "version", ScalarType.INT);
        if (!version.equals(VERSION)) {
            throw new IllegalArgumentException(
                    "this Kicker reads version " + VERSION + " of the format, not " + version);
        }
        requireKnownKeys(document, FILE_KEYS);
        if (!(document.get("records") instanceof List<?> records)) {
            throw new IllegalArgumentException("\"records\" must be a list");
        }
        return records;
    }

    private static PvRecord record(JsonObject entry) {
        requireKnownKeys(entry, RECORD_KEYS);
        if (!(entry.get("name") instanceof String name)) {
            throw new IllegalArgumentException("a record needs a \"name\"");
        }
        PvRecord.Builder record = PvRecord.builder(name, initialValue(entry));
        if (entry.containsKey("capacity")) {
            record.capacity((Integer) setting(entry, "capacity", ScalarType.INT));
        }
        if (entry.containsKey("scan")) {
            record.scan(Duration.ofNanos((long) ((Double) setting(entry, "scan", ScalarType.DOUBLE) * 1e9)));
        }
        if (entry.containsKey("readOnly") && (Boolean) setting(entry, "readOnly", ScalarType.BOOLEAN)) {
            record.readOnly();
        }
        return record.build();
    }

    private static Structure initialValue(JsonObject entry) {
        Object initial = entry.get("initial");
        Type type = entry.containsKey("type")
                ? PvJson.toType(entry.get("type"))
                : Any.of(initial).type();
        if (!(type instanceof StructureType structure)) {
            throw new IllegalArgumentException(
                    "a record needs a \"type\" that is a structure, such as \"NTScalar<double>\"");
        }
        return (Structure) PvJson.convert(initial == null ? Map.of() : initial, structure);
    }

    private static Object setting(JsonObject object, String key, ScalarType type) {
        try {
            return type.convert(object.get(key));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException('"' + key + "\": " + e.getMessage(), e);
        }
    }

    private static void requireKnownKeys(JsonObject object, List<String> known) {
        for (String key : object.keySet()) {
            if (!known.contains(key)) {
                throw new IllegalArgumentException('"' + key + "\" is not one of " + known);
            }
        }
    }

    private void at(JsonObject object, String subject, Runnable work) {
        try {
            work.run();
        } catch (IllegalArgumentException e) {
            throw fault(object.line(), object.column(), subject + e.getMessage());
        }
    }

    private LoadException fault(int line, int column, String cause) {
        return new LoadException(new Location(file.toString(), line, column), cause);
    }
}
