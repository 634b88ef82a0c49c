package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.record.engine.RecordView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The info tags by which records ask for their fields to be saved, with the request files that stand for them. */
public enum AutosaveTags {
    /** Restored before the records are initialised, so that a device's own value has the last word. */
    POSITIONS("autosaveFields_pass0", "info_positions.req", 5),
    /** Restored before and after. */
    SETTINGS("autosaveFields", "info_settings.req", 30);

    public final String tag;
    public final String request;
    private final int seconds;

    AutosaveTags(String tag, String request, int seconds) {
        this.seconds = seconds;
        this.tag = tag;
        this.request = request;
    }

    /** With the period that scripts usually give the set. */
    SaveTrigger trigger() {
        return new SaveTrigger.Change(Duration.ofSeconds(seconds));
    }

    /** The PVs that a tag names, in all records. */
    static List<String> names(String tag, AutosaveContext context) {
        var names = new ArrayList<String>();
        for (RecordView record : context.engine().directory().records()) {
            for (String field : record.info().getOrDefault(tag, "").split("[\\s,]+", -1)) {
                if (field.isEmpty()) {
                    continue;
                }
                String name = record.name() + "." + field;
                if (context.find(name) == null) {
                    context.warn(record.name(), tag + " names " + field + ", which is not a field of it");
                } else {
                    names.add(name);
                }
            }
        }
        return names;
    }
}
