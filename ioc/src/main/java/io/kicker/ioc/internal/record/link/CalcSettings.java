package io.kicker.ioc.internal.record.link;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.channel.ChannelException;
import io.kicker.channel.internal.Conversions;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.LinkField.Role;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.pvdata.Metadata;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of a {@code calc} link, which are checked as they are read. */
final class CalcSettings {
    private static final List<String> KEYS = List.of("expr", "args", "major", "minor", "units", "prec", "time", "out");
    private static final int USUAL_PRECISION = 15;

    private final JsonNode settings;
    private final double[] constants = new double[Expression.ARGUMENTS];
    private final Map<Integer, Function<LinkSite, RecordLink>> inputs = new TreeMap<>();
    private final @Nullable Function<LinkSite, RecordLink> output;
    private final CalcLink.Formula formula;

    /** The last parameter reads a link that is nested in this one. */
    CalcSettings(JsonNode settings, Role role, BiFunction<JsonNode, Role, Function<LinkSite, RecordLink>> nested) {
        this.settings = settings;
        require(settings.isObject(), "takes an object such as {expr:\"A+1\", args:[2]}");
        settings.fieldNames().forEachRemaining(key -> require(KEYS.contains(key), "has no " + key + ", only " + KEYS));
        require(role == Role.OUTPUT || settings.has("expr"), "needs an expr");
        require(settings.has("out") == (role == Role.OUTPUT), "has an out if, and only if, it is an output link");
        readArguments(nested);
        output = settings.has("out") ? nested.apply(settings.get("out"), Role.OUTPUT) : null;
        formula = new CalcLink.Formula(
                expression("expr"), expression("major"), expression("minor"), timeFrom(), metadata());
    }

    CalcLink makeAt(LinkSite site) {
        Map<Integer, RecordLink> links = new TreeMap<>();
        inputs.forEach((index, input) -> links.put(index, input.apply(site)));
        return new CalcLink(site, formula, constants.clone(), links, output == null ? null : output.apply(site));
    }

    private void readArguments(BiFunction<JsonNode, Role, Function<LinkSite, RecordLink>> nested) {
        JsonNode given = settings.path("args");
        List<JsonNode> arguments =
                given.isArray() || given.isMissingNode() ? given.valueStream().toList() : List.of(given);
        require(arguments.size() <= constants.length, "has at most " + constants.length + " args");
        for (int i = 0; i < arguments.size(); i++) {
            JsonNode argument = arguments.get(i);
            if (argument.isNumber()) {
                constants[i] = argument.doubleValue();
            } else if (argument.size() == 1 && argument.has("const")) {
                constants[i] = numberIn(argument.get("const"));
            } else {
                require(argument.isObject(), "takes numbers and JSON links as args, not " + argument);
                inputs.put(i, nested.apply(argument, Role.INPUT));
            }
        }
    }

    private static double numberIn(JsonNode constant) {
        JsonNode first = constant.isArray() ? constant.path(0) : constant;
        try {
            require(!first.isContainerNode(), "cannot calculate with " + constant);
            return first.isTextual() ? Conversions.parseDouble(first.asText()) : first.asDouble();
        } catch (ChannelException e) {
            throw new IllegalArgumentException("a calc link cannot calculate with " + constant, e);
        }
    }

    private @Nullable Expression expression(String key) {
        return settings.has(key) ? Expression.compile(text(key)) : null;
    }

    private int timeFrom() {
        if (!settings.has("time")) {
            return -1;
        }
        String letter = text("time");
        int index = letter.length() == 1 ? Character.toUpperCase(letter.charAt(0)) - 'A' : -1;
        require(index >= 0 && index < constants.length, "takes an argument's letter as its time, not " + letter);
        return index;
    }

    private Metadata metadata() {
        require(!settings.has("prec") || settings.get("prec").isInt(), "takes a whole number as its prec");
        int precision = settings.path("prec").asInt(USUAL_PRECISION);
        String units = settings.has("units") ? text("units") : "";
        return Metadata.builder().units(units).precision(precision).build();
    }

    private String text(String key) {
        require(settings.get(key).isTextual(), "takes a string as its " + key);
        return settings.get(key).asText();
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException("a calc link " + rule);
        }
    }
}
