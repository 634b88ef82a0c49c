package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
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
    static final String KEPT_NOTE = "; they stay in the file until autosaveDrop";

    private static final int MOST_NAMED = 5;
    private static final int MOST_SHOWN = 60;

    private final Path file;
    private final AutosaveContext context;
    private final Map<SavedField, SavedValue> values = new LinkedHashMap<>();
    private final List<String> missing = new ArrayList<>();
    private final KeptFields kept;
    private int refused;

    Restorer(Path file, Map<String, SavedValue> saved, AutosaveContext context, KeptFields kept) {
        this.file = file;
        this.kept = kept;
        this.context = context;
        saved.forEach((name, value) -> {
            SavedField field = context.find(name);
            if (field == null) {
                missing.add(name);
            } else {
                values.put(field, value);
            }
        });
        if (!missing.isEmpty()) {
            context.warn(file, "not restored, since the IOC lacks them: " + some(missing) + KEPT_NOTE);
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

    List<SavedField> fields() {
        return List.copyOf(values.keySet());
    }

    /** Sets a field at the start, in the way of one of the passes. */
    void restore(SavedField field, BiConsumer<SavedField, SavedValue> way) {
        attempt(field, saved -> way.accept(field, field.atStart(saved)));
    }

    /** Writes to a running IOC. */
    void putAll() {
        fields().forEach(field -> attempt(field, saved -> field.put(saved)));
        fields().forEach(this::checkWhole);
    }

    /** Has the saved value kept if the field has taken only a part of it. */
    void checkWhole(SavedField field) {
        attempt(field, saved -> {
            if (field.cuts(saved)) {
                throw new IllegalArgumentException("the field has room for only its beginning");
            } else if (!field.keepsDigits(saved)) {
                throw new IllegalArgumentException("the field's type has no room for all its digits");
            } else if (field.exceedsDriveLimits(saved)) {
                throw new IllegalArgumentException("it is beyond DRVL or DRVH");
            }
        });
    }

    /** Has the saved value of a field kept that no pass has restored. */
    void skip(SavedField field, boolean wanted) {
        attempt(field, saved -> {
            if (wanted && !field.holds(saved)) {
                throw new IllegalArgumentException("only set_pass0_restoreFile can restore this field");
            }
            kept.add(field);
            values.remove(field);
        });
    }

    private void attempt(SavedField field, Consumer<SavedValue> action) {
        SavedValue saved = values.get(field);
        try {
            if (saved != null) {
                action.accept(saved);
            }
        } catch (IllegalArgumentException | ChannelException e) {
            refused++;
            values.remove(field);
            kept.add(field);
            context.warn(
                    file,
                    "%s is not restored to \"%s\": %s; that value stays in the file until the field is written"
                            .formatted(
                                    field, shown(Objects.requireNonNull(saved).written()), e.getMessage()));
        }
    }

    /** A line for each field that has another value than the file. */
    List<String> differences() {
        var lines = new ArrayList<String>();
        fields().forEach(field -> attempt(field, saved -> {
            if (!field.holds(saved)) {
                String now = field.encode(field.address().value()).written();
                lines.add("%s is %s, saved as %s".formatted(field, shown(now), shown(saved.written())));
            }
        }));
        return lines;
    }

    @Override
    public String toString() {
        return "%s: %d restored, %d refused, %d not in this IOC"
                .formatted(file, values.size(), refused, missing.size());
    }

    SaveStatus status() {
        return SaveStatus.ofMissing(refused + missing.size(), "restored");
    }
}
