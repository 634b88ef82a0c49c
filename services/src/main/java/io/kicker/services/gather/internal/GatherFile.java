package io.kicker.services.gather.internal;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.file.AtomicFile;
import io.kicker.ioc.file.TextFile;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import io.kicker.text.JsonSyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON file of gathers, which the operator writes to declare them and the service writes to keep them. */
public final class GatherFile {
    private static final int VERSION = 1;
    private static final Limit SIZE = Limit.of("EPICS_KICKER_MAX_GATHER_FILE_BYTES", 256 << 20);

    private GatherFile() {}

    record Listed(GatherDefinition definition, Location location) {}

    public static List<Listed> read(Path file, GatherArguments.Directory directory, Settings settings)
            throws IOException {
        var gathers = new ArrayList<Listed>();
        var location = new Location(file.toString(), 1, 1);
        try {
            for (Object entry : entries(JsonReader.read(text(file, settings), settings))) {
                if (!(entry instanceof JsonObject object)) {
                    throw new IllegalArgumentException("each of \"gathers\" must be an object");
                }
                location = new Location(file.toString(), object.line(), object.column());
                var arguments = new GatherArguments(object);
                arguments.allowOnly(GatherArguments.DEFINITION);
                gathers.add(new Listed(arguments.definition(arguments.required("name"), directory), location));
            }
            return gathers;
        } catch (JsonSyntaxException e) {
            throw new LoadException(new Location(file.toString(), e.line(), e.column()), e.reason());
        } catch (IllegalArgumentException e) {
            throw new LoadException(location, String.valueOf(e.getMessage()));
        }
    }

    private static String text(Path file, Settings settings) throws IOException {
        var source = TextFile.of(file);
        settings.check(SIZE, source.size(), "the file is over the limit of", "bytes");
        return source.read(settings.get(SIZE));
    }

    private static List<?> entries(@Nullable Object document) {
        if (document instanceof JsonObject object && object.get("version") instanceof Number version) {
            if (version.doubleValue() != VERSION) {
                throw new IllegalArgumentException(
                        "this Kicker reads version " + VERSION + " of the format, not " + version);
            }
            new GatherArguments(object).allowOnly(List.of("version", "gathers"));
            if (object.get("gathers") instanceof List<?> gathers) {
                return gathers;
            }
        }
        if (document instanceof JsonObject object && object.get("version") instanceof String) {
            throw new IllegalArgumentException("\"version\" must be a number without quotes, such as " + VERSION);
        }
        throw new IllegalArgumentException("expected {\"version\": " + VERSION + ", \"gathers\": [...]}");
    }

    static void write(Path file, List<GatherDefinition> gathers) throws IOException {
        var document = new LinkedHashMap<String, Object>();
        document.put("version", VERSION);
        document.put("gathers", gathers.stream().map(GatherFile::entry).toList());
        AtomicFile.replaceText(file, out -> out.write(PvJson.writeIndented(document) + "\n"));
    }

    private static Map<String, Object> entry(GatherDefinition gather) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("name", gather.name());
        entry.put("type", gather.typeName());
        entry.put("fresh", gather.fresh());
        entry.put("rate", gather.rate());
        entry.put("timeout", gather.timeout());
        entry.put("putTimeout", gather.putTimeout());
        if (gather.isAligned()) {
            entry.put("align", gather.alignment().toString());
        }
        if (gather.alignment() == Alignment.TIME) {
            entry.put("tolerance", gather.tolerance());
        }
        entry.put("pvs", gather.pvs());
        return entry;
    }
}
