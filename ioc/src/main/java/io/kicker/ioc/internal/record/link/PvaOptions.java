package io.kicker.ioc.internal.record.link;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.ioc.internal.record.engine.LinkSpec.Inheritance;
import io.kicker.ioc.internal.record.engine.LinkSpec.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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

    private final JsonNode settings;

    PvaOptions(JsonNode settings) {
        if (!settings.isTextual() && !settings.isObject()) {
            throw new IllegalArgumentException("a pva link takes a PV's name, or an object such as {pv:\"name\"}");
        }
        this.settings = settings;
    }

    String pv() {
        return settings.isTextual() ? settings.asText() : text("pv");
    }

    String field() {
        return text("field");
    }

    /** Null leaves processing to the server. */
    @Nullable
    Mode mode() {
        return MODES.get(settings.path("proc").asText());
    }

    Inheritance inheritance() {
        return INHERITANCES.getOrDefault(settings.path("sevr").asText(), Inheritance.NMS);
    }

    int queueSize() {
        JsonNode size = settings.path("Q");
        return size.isIntegralNumber() ? (int) Math.max(1, Math.min(LONGEST_QUEUE, size.asDouble())) : USUAL_QUEUE;
    }

    int order() {
        JsonNode order = settings.path("monorder");
        return order.isIntegralNumber() ? (int) order.asDouble() : 0;
    }

    boolean is(String flag) {
        return settings.path(flag).booleanValue();
    }

    private String text(String key) {
        return settings.path(key).isTextual() ? settings.path(key).asText() : "";
    }

    /** The settings that are unknown or have a value that they cannot take, as they were written. */
    List<String> ignored() {
        List<String> faulty = new ArrayList<>();
        for (var setting : settings.properties()) {
            if (!setting.getValue().isNull() && !ruleFor(setting.getKey()).test(setting.getValue())) {
                faulty.add(setting.getKey() + ":" + setting.getValue());
            }
        }
        return faulty;
    }

    private static Predicate<JsonNode> ruleFor(String key) {
        return switch (key) {
            case "pv", "field" -> JsonNode::isTextual;
            case "Q", "monorder" -> JsonNode::isIntegralNumber;
            case "proc" -> value -> MODES.containsKey(value.asText()) || "".equals(value.textValue());
            case "sevr" -> value -> INHERITANCES.containsKey(value.asText());
            default -> value -> FLAGS.contains(key) && value.isBoolean();
        };
    }
}
