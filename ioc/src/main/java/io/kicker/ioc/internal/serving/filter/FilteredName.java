package io.kicker.ioc.internal.serving.filter;

import org.jspecify.annotations.Nullable;

/** A channel's name, cut into the field, such as {@code rec.DESC$}, and the filters that follow it. */
public record FilteredName(String field, String filters) {
    /** Null if the name has no filters. A record's name may hold brackets and braces, so they count only after the dot. */
    public static @Nullable FilteredName of(String name) {
        int dot = name.indexOf('.');
        for (int at = dot + 1; dot >= 0 && at < name.length(); at++) {
            if (name.charAt(at) == '[' || name.charAt(at) == '{') {
                return new FilteredName(name.substring(0, at), name.substring(at));
            }
        }
        return null;
    }
}
