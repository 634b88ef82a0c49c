package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What goes into one save file: the fields of a request, and whatever else the file held before. */
final class SaveFileContents {
    /**
     * @param field null if the IOC lacks the PV
     * @param kept the file's value, if the IOC did not take it
     */
    private record Line(
            String name,
            @Nullable SavedField field,
            @Nullable SavedValue kept,
            boolean requested) {}

    private final List<Line> lines = new CopyOnWriteArrayList<>();
    private final List<String> unavailable = new ArrayList<>();
    private final KeptFields keptFields;

    SaveFileContents(List<String> request, Map<String, SavedValue> earlier, AutosaveContext context) {
        keptFields = context.kept();
        // By the field where there is one, since a request may spell its name another way.
        var others = new LinkedHashMap<Object, Line>();
        earlier.forEach((name, value) -> {
            SavedField field = context.find(name);
            boolean kept = field == null || keptFields.contains(field);
            others.put(field == null ? name : field, new Line(name, field, kept ? value : null, false));
        });
        var before = new HashMap<>(others);
        var all = new ArrayList<Line>();
        for (String name : request) {
            SavedField field = context.find(name);
            Object key = field == null ? name : field;
            Line old = before.get(key);
            others.remove(key);
            if (field == null && old == null) {
                unavailable.add(name);
            } else {
                all.add(new Line(name, field, old == null ? null : old.kept(), true));
            }
        }
        all.addAll(others.values());
        lines.addAll(all);
    }

    /** The names that have neither a field nor an earlier value. */
    List<String> unavailable() {
        return unavailable;
    }

    /** Fails if a PV is unavailable, unless the settings allow that. */
    void requireComplete(AutosaveSettings settings) throws IOException {
        if (!settings.incompleteSets && !unavailable.isEmpty()) {
            throw new IOException("there is no PV " + unavailable.get(0) + ", and incomplete sets are refused");
        }
    }

    /** The fields that are saved only because the file had them. */
    List<String> unrequested() {
        return names(line -> !line.requested() && line.field() != null);
    }

    /** The names that {@link #drop} is for. */
    List<String> kept() {
        return names(line -> !line.requested() || keepsValue(line));
    }

    private List<String> names(Predicate<Line> chosen) {
        return lines.stream().filter(chosen).map(Line::name).toList();
    }

    private boolean keepsValue(Line line) {
        return line.field() == null || (line.kept() != null && keptFields.contains(line.field()));
    }

    /** Forgets what the file held for some names. A field that is requested has its present value saved instead. */
    void drop(Predicate<String> chosen) {
        Predicate<Line> dropped = line -> chosen.test(line.name());
        unavailable.addAll(names(dropped.and(line -> line.requested() && line.field() == null)));
        lines.removeIf(dropped.and(line -> !line.requested() || line.field() == null));
        lines.replaceAll(line -> dropped.test(line) ? new Line(line.name(), line.field(), null, true) : line);
    }

    List<Object> read() {
        return lines.stream()
                .map(line -> keepsValue(line)
                        ? Objects.requireNonNull(line.kept())
                        : Objects.requireNonNull(line.field()).address().value())
                .toList();
    }

    /** Encodes what {@link #read} gave. */
    Map<String, SavedValue> encode(List<Object> values) {
        var encoded = new LinkedHashMap<String, SavedValue>();
        for (int i = 0; i < values.size(); i++) {
            Line line = lines.get(i);
            encoded.put(
                    line.name(),
                    values.get(i) instanceof SavedValue kept
                            ? kept
                            : Objects.requireNonNull(line.field()).encode(values.get(i)));
        }
        return encoded;
    }
}
