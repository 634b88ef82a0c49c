package io.kicker.models;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The checked values of some {@link Parameter}s, with defaults for those that were not given. */
public final class Values {
    private final Map<String, String> values;

    private Values(Map<String, String> values) {
        this.values = values;
    }

    /**
     * Checks what a user gave.
     *
     * @throws IllegalArgumentException if a name is unknown or a value out of range; it lists the valid ones
     */
    public static Values of(List<Parameter> parameters, Map<String, String> given) {
        var declared = new HashMap<String, Parameter>();
        var values = new HashMap<String, String>();
        for (Parameter parameter : parameters) {
            declared.put(parameter.name(), parameter);
            parameter.fallback().ifPresent(fallback -> values.put(parameter.name(), fallback));
        }
        given.forEach((name, text) -> {
            Parameter parameter = declared.get(name);
            if (parameter == null) {
                throw new IllegalArgumentException("there is no parameter '" + name + "'" + valid(parameters));
            }
            try {
                values.put(name, parameter.check(text));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(e.getMessage() + valid(parameters), e);
            }
        });
        return new Values(values);
    }

    private static String valid(List<Parameter> parameters) {
        return parameters.stream()
                .map(Parameter::toString)
                .collect(Collectors.joining("\n  ", "\nThe valid parameters are:\n  ", ""));
    }

    public double number(String name) {
        return Double.parseDouble(text(name));
    }

    /** An {@linkplain Parameter#optionalNumber optional number}. */
    public double number(String name, double ifAbsent) {
        return values.containsKey(name) ? number(name) : ifAbsent;
    }

    /** A number, to the nearest whole one. */
    public int integer(String name) {
        return (int) Math.round(number(name));
    }

    public boolean flag(String name) {
        return Boolean.parseBoolean(text(name));
    }

    public String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new IllegalStateException("the model reads '" + name + "', but does not declare it with a default");
        }
        return value;
    }
}
