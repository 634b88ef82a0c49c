package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Puts the values of one save file into the records. One that is refused does not stop the rest. */
final class Restorer {
    static final String STAY = "; they stay in the file until autosaveDrop";

    private static final int MOST_NAMED = 5;
    private static final int MOST_SHOWN = 60;

    private final Path file;
    private final BiConsumer<Location, String> warnings;
    private final Map<SavedField, SavedValue> values = new LinkedHashMap<>();
    private final List<String> missing = new ArrayList<>();
    private final KeptFields kept;
    private int refused;

    Restorer(
            Path file,
            Map<String, SavedValue> saved,
            RecordDirectory directory,
            KeptFields kept,
            BiConsumer<Location, String> warnings) {
        this.file = file;
        this.kept = kept;
        this.warnings = warnings;
        saved.forEach((name, value) -> {
            SavedField setting = SavedField.find(directory, name);
            if (setting == null) {
                missing.add(name);
            } else {
                values.put(setting, value);
            }
        });
        if (!missing.isEmpty()) {
            warnings.accept(
                    Location.of(file.toString()), "not restored, since the IOC lacks them: " + some(missing) + STAY);
        }
    }

    /** The first few of some names. */
    static String some(List<String> names) {
        List<String> first =
                names.stream().limit(MOST_NAMED).map(Restorer::shown).toList();
        return String.join(", ", first)
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }

    private static String shown(String text) {
        return CEscapes.escape(text.length() > MOST_SHOWN ? text.substring(0, MOST_SHOWN) + "..." : text);
    }

    List<SavedField> settings() {
        return List.copyOf(values.keySet());
    }

    /** Sets a field at the start, in the way of one of the passes. */
    void restore(SavedField setting, BiConsumer<SavedField, SavedValue> way) {
        attempt(setting, saved -> way.accept(setting, setting.atStart(saved)));
    }

    /** Writes to a running IOC. */
    void putAll() {
        settings().forEach(setting -> attempt(setting, saved -> setting.put(saved)));
        settings().forEach(this::checkWhole);
    }

    /** Has the saved value kept if the field has taken only a part of it. */
    void checkWhole(SavedField setting) {
        attempt(setting, saved -> {
            if (setting.cuts(saved)) {
                throw new IllegalArgumentException("the field has room for only its beginning");
            } else if (!setting.keepsDigits(saved)) {
                throw new IllegalArgumentException("the field's type has no room for all its digits");
            } else if (setting.exceedsDriveLimits(saved)) {
                throw new IllegalArgumentException("it is beyond DRVL or DRVH");
            }
        });
    }

    /** Has the saved value of a field kept that no pass has restored. */
    void skip(SavedField setting, boolean wanted) {
        attempt(setting, saved -> {
            if (wanted && !setting.holds(saved)) {
                throw new IllegalArgumentException("only set_pass0_restoreFile can restore this field");
            }
            kept.add(setting);
            values.remove(setting);
        });
    }

    private void attempt(SavedField setting, Consumer<SavedValue> action) {
        SavedValue saved = values.get(setting);
        try {
            if (saved != null) {
                action.accept(saved);
            }
        } catch (IllegalArgumentException | ChannelException e) {
            refused++;
            values.remove(setting);
            kept.add(setting);
            warnings.accept(
                    Location.of(file.toString()),
                    "%s is not restored to \"%s\": %s; that value stays in the file until the field is written"
                            .formatted(
                                    setting, shown(Objects.requireNonNull(saved).written()), e.getMessage()));
        }
    }

    /** A line for each field that has another value than the file. */
    List<String> differences() {
        var lines = new ArrayList<String>();
        settings()
                .forEach(setting -> attempt(setting, saved -> {
                    if (!setting.holds(saved)) {
                        String now = setting.encode(setting.address().value()).written();
                        lines.add("%s is %s, saved as %s".formatted(setting, shown(now), shown(saved.written())));
                    }
                }));
        return lines;
    }

    @Override
    public String toString() {
        return "%s: %d restored, %d refused, %d not in this IOC"
                .formatted(file, values.size(), refused, missing.size());
    }
}
