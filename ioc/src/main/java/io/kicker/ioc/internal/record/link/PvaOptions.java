package io.kicker.ioc.internal.record.link;

import io.kicker.ioc.internal.record.engine.LinkSpec.Inheritance;
import io.kicker.ioc.internal.record.engine.LinkSpec.Mode;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a {@code pva} link. Databases for PVXS may rely on its ignoring faulty ones, so this does too. */
final class PvaOptions {
    private static final int USUAL_QUEUE = 4;
    private static final int LONGEST_QUEUE = 10_000;
    private static final Map<String, Mode> MODES =
            Map.of("true", Mode.PP, "PP", Mode.PP, "false", Mode.NPP, "NPP", Mode.NPP, "CP", Mode.CP, "CPP", Mode.CPP);
    private static final Map<String, Inheritance> INHERITANCES = Map.of(
            "true", Inheritance.MS,
            "MS", Inheritance.MS,
            "MSS", Inheritance.MS,
            "MSI", Inheritance.MSI,
            "false", Inheritance.NMS,
            "NMS", Inheritance.NMS);
    private static final List<String> FLAGS =
            List.of("local", "pipeline", "time", "retry", "defer", "atomic", "always");

    private final Map<String, ? extends @Nullable Object> settings;

    PvaOptions(@Nullable Object json) {
        if (json instanceof String pv) {
            settings = Map.of("pv", pv);
        } else if (json instanceof JsonObject object) {
            settings = object;
        } else {
            throw new IllegalArgumentException("a pva link takes a PV's name, or an object such as {pv:\"name\"}");
        }
    }

    String pv() {
        return text("pv");
    }

    String field() {
        return text("field");
    }

    /** Null leaves processing to the server. */
    @Nullable
    Mode mode() {
        return MODES.get(String.valueOf(settings.get("proc")));
    }

    Inheritance inheritance() {
        return INHERITANCES.getOrDefault(String.valueOf(settings.get("sevr")), Inheritance.NMS);
    }

    int queueSize() {
        return settings.get("Q") instanceof Long size ? (int) Math.max(1, Math.min(LONGEST_QUEUE, size)) : USUAL_QUEUE;
    }

    int order() {
        return settings.get("monorder") instanceof Long order ? (int) order.doubleValue() : 0;
    }

    boolean is(String flag) {
        return Boolean.TRUE.equals(settings.get(flag));
    }

    private String text(String key) {
        return settings.get(key) instanceof String text ? text : "";
    }

    /** The settings that are unknown or have a value that they cannot take, as they were written. */
    List<String> ignored() {
        List<String> faulty = new ArrayList<>();
        settings.forEach((key, value) -> {
            if (value != null && !takes(key, value)) {
                faulty.add(key + ":" + PvJson.write(value));
            }
        });
        return faulty;
    }

    private static boolean takes(String key, Object value) {
        return switch (key) {
            case "pv", "field" -> value instanceof String;
            case "Q", "monorder" -> value instanceof Long;
            case "proc" -> MODES.containsKey(value.toString()) || value.equals("");
            case "sevr" -> INHERITANCES.containsKey(value.toString());
            default -> FLAGS.contains(key) && value instanceof Boolean;
        };
    }
}
