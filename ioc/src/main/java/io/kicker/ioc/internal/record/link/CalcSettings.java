package io.kicker.ioc.internal.record.link;

import io.kicker.channel.ChannelException;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.LinkField.Role;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonObject;
import java.util.Collections;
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

    private final JsonObject settings;
    private final double[] constants = new double[Expression.ARGUMENTS];
    private final Map<Integer, Function<LinkSite, RecordLink>> inputs = new TreeMap<>();
    private final @Nullable Function<LinkSite, RecordLink> output;
    private final CalcLink.Formula formula;

    /** The last parameter reads a link that is nested in this one. */
    CalcSettings(
            @Nullable Object json,
            Role role,
            Settings limits,
            BiFunction<@Nullable Object, Role, Function<LinkSite, RecordLink>> nested) {
        if (!(json instanceof JsonObject object)) {
            throw new IllegalArgumentException("a calc link takes an object such as {expr:\"A+1\", args:[2]}");
        }
        settings = object;
        settings.keySet().forEach(key -> require(KEYS.contains(key), "has no " + key + ", only " + KEYS));
        require(role == Role.OUTPUT || settings.containsKey("expr"), "needs an expr");
        require(
                settings.containsKey("out") == (role == Role.OUTPUT),
                "has an out if, and only if, it is an output link");
        readArguments(nested);
        output = settings.containsKey("out") ? nested.apply(settings.get("out"), Role.OUTPUT) : null;
        formula = new CalcLink.Formula(
                expression("expr", limits),
                expression("major", limits),
                expression("minor", limits),
                timeFrom(),
                metadata());
    }

    CalcLink makeAt(LinkSite site) {
        Map<Integer, RecordLink> links = new TreeMap<>();
        inputs.forEach((index, input) -> links.put(index, input.apply(site)));
        return new CalcLink(site, formula, constants.clone(), links, output == null ? null : output.apply(site));
    }

    private void readArguments(BiFunction<@Nullable Object, Role, Function<LinkSite, RecordLink>> nested) {
        Object given = settings.getOrDefault("args", List.of());
        List<?> arguments = given instanceof List<?> items ? items : Collections.singletonList(given);
        require(arguments.size() <= constants.length, "has at most " + constants.length + " args");
        for (int i = 0; i < arguments.size(); i++) {
            Object argument = arguments.get(i);
            if (argument instanceof Number number) {
                constants[i] = number.doubleValue();
            } else if (argument instanceof JsonObject link && link.size() == 1 && link.containsKey("const")) {
                constants[i] = numberIn(link.get("const"));
            } else {
                require(
                        argument instanceof JsonObject,
                        "takes numbers and JSON links as args, not " + PvJson.write(argument));
                inputs.put(i, nested.apply(argument, Role.INPUT));
            }
        }
    }

    private static double numberIn(@Nullable Object constant) {
        Object first = constant instanceof List<?> items ? (items.isEmpty() ? null : items.get(0)) : constant;
        if (first == null || first instanceof Boolean) {
            return Boolean.TRUE.equals(first) ? 1 : 0;
        }
        try {
            return first instanceof Number number ? number.doubleValue() : Conversions.parseDouble(first.toString());
        } catch (ChannelException e) {
            throw new IllegalArgumentException("a calc link cannot calculate with " + PvJson.write(constant), e);
        }
    }

    private @Nullable Expression expression(String key, Settings limits) {
        return settings.containsKey(key) ? Expression.compile(text(key), limits) : null;
    }

    private int timeFrom() {
        if (!settings.containsKey("time")) {
            return -1;
        }
        String letter = text("time");
        int index = letter.length() == 1 ? Character.toUpperCase(letter.charAt(0)) - 'A' : -1;
        require(index >= 0 && index < constants.length, "takes an argument's letter as its time, not " + letter);
        return index;
    }

    private Metadata metadata() {
        Object given = settings.getOrDefault("prec", (long) USUAL_PRECISION);
        int precision = given instanceof Long whole ? whole.intValue() : 0;
        require(Long.valueOf(precision).equals(given), "takes a whole number as its prec");
        String units = settings.containsKey("units") ? text("units") : "";
        return Metadata.builder().units(units).precision(precision).build();
    }

    private String text(String key) {
        require(settings.get(key) instanceof String, "takes a string as its " + key);
        return String.valueOf(settings.get(key));
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException("a calc link " + rule);
        }
    }
}
