package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.ChannelException;
import io.kicker.channel.shared.Conversions;
import io.kicker.text.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The settings of one filter. Each is taken once, and any that is left over is a fault. */
final class FilterOptions {
    private final String filter;
    private final Map<String, Object> values = new HashMap<>();

    FilterOptions(String filter, List<JsonObject.Member> members) {
        this.filter = filter;
        for (JsonObject.Member member : members) {
            if (member.value() == null) {
                throw fault(member.key() + " cannot be null");
            }
            values.put(member.key(), member.value());
        }
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    double number(String key, double otherwise) {
        Object value = values.remove(key);
        if (value == null) {
            return otherwise;
        } else if (value instanceof Number number) {
            return number.doubleValue();
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        try {
            return Conversions.parseDouble(value.toString());
        } catch (ChannelException e) {
            throw fault(key + " must be a number");
        }
    }

    /** A fraction is dropped. */
    int integer(String key, int otherwise) {
        double value = number(key, otherwise);
        if (!(value >= Integer.MIN_VALUE && value <= Integer.MAX_VALUE)) {
            throw fault(key + " must fit in 32 bits");
        }
        return (int) value;
    }

    String text(String key) {
        if (values.remove(key) instanceof String text) {
            return text;
        }
        throw fault(key + " must be given as a string");
    }

    /** One of some words; the first of them if it is not given. */
    String choice(String key, List<String> words) {
        String word = has(key) ? text(key) : words.get(0);
        if (!words.contains(word)) {
            throw fault(key + " must be one of " + words);
        }
        return word;
    }

    void checkAllTaken() {
        if (!values.isEmpty()) {
            throw fault("it does not take " + values.keySet());
        }
    }

    IllegalArgumentException fault(String cause) {
        return new IllegalArgumentException("filter " + filter + ": " + cause);
    }
}
