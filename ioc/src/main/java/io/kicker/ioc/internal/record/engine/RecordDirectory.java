package io.kicker.ioc.internal.record.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of a database by name. It changes only while files are loaded, and may be read by any thread after. */
public final class RecordDirectory {
    private final Map<String, DbRecord> byName = new LinkedHashMap<>();
    private final Map<RecordView, List<String>> aliases = new HashMap<>();

    /** It still has the records that were removed, since taking one out of a long list is slow. */
    private final List<DbRecord> loaded = new ArrayList<>();

    private int present;

    RecordDirectory() {}

    /** The record that has a name or alias. */
    public @Nullable RecordView find(String name) {
        return byName.get(name);
    }

    /** As {@link #find}, for a file that is to change the record. */
    public @Nullable DbRecord findToLoad(String name) {
        return byName.get(name);
    }

    /** What a name such as {@code rec}, {@code rec.EGU} or {@code rec.DESC$} stands for. */
    public @Nullable FieldAddress address(String name) {
        int dot = name.indexOf('.');
        DbRecord record = byName.get(dot < 0 ? name : name.substring(0, dot));
        if (record == null) {
            return null;
        }
        boolean asBytes = dot >= 0 && name.endsWith("$");
        String fieldName = dot < 0 ? "" : name.substring(dot + 1, name.length() - (asBytes ? 1 : 0));
        RecordField field =
                fieldName.isEmpty() ? record.type().value() : record.type().field(fieldName);
        if (field == null || (asBytes && field.textSize(record) == 0)) {
            return null;
        }
        return new FieldAddress(record, field, asBytes);
    }

    /** All names and aliases, in the order in which they were loaded. */
    public Collection<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** The records, in the order in which they were loaded. */
    public List<RecordView> records() {
        return Collections.unmodifiableList(loaded());
    }

    List<DbRecord> loaded() {
        List<DbRecord> records = new ArrayList<>(loaded);
        if (loaded.size() > present) {
            records.removeIf(record -> byName.get(record.name()) != record);
        }
        return records;
    }

    public List<String> aliases(RecordView record) {
        return List.copyOf(aliases.getOrDefault(record, List.of()));
    }

    public void add(DbRecord record) {
        byName.put(record.name(), record);
        loaded.add(record);
        present++;
    }

    public void addAlias(DbRecord record, String alias) {
        byName.put(alias, record);
        aliases.computeIfAbsent(record, key -> new ArrayList<>(1)).add(alias);
    }

    /** Removes an alias, or a record with its aliases, and says whether there was one. */
    public boolean remove(String name) {
        DbRecord record = byName.remove(name);
        List<String> others = aliases.get(record);
        if (record != null && others != null && !others.remove(name)) {
            others.forEach(byName::remove);
            aliases.remove(record);
        }
        if (record != null && name.equals(record.name())) {
            present--;
        }
        return record != null;
    }
}
