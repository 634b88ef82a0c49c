package io.kicker.ioc.internal.loading.dbfile;

import java.util.Map;

/**
 * A field of a record type, as a {@code .dbd} file declares it.
 *
 * @param type such as {@code DBF_DOUBLE}
 * @param attributes such as {@code size}, {@code menu} and {@code initial}
 */
public record FieldDeclaration(String name, String type, Map<String, String> attributes) {
    /** An attribute's value, which is empty if it is not given. */
    public String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }
}
