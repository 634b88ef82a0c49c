package io.kicker.pvdata;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes values, and the maps, records and collections around them, as strict JSON. */
final class JsonWriter {
    enum Style {
        PLAIN,
        INDENTED,
        EXACT
    }

    private static final JsonFactory FACTORY = new JsonFactory();

    private final JsonGenerator out;
    private final Style style;

    private JsonWriter(JsonGenerator out, Style style) {
        this.out = out;
        this.style = style;
    }

    static String write(@Nullable Object value, Style style) {
        var text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            if (style == Style.INDENTED) {
                out.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator("")));
            }
            new JsonWriter(out, style).value(value);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot write JSON: " + e.getMessage(), e);
        }
        return text.toString();
    }

    private void value(@Nullable Object value) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof Number number) {
            number(number);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof CharSequence || value instanceof Enum<?> || value instanceof Instant) {
            out.writeString(value.toString());
        } else if (value instanceof Structure structure) {
            object(structure.toMap());
        } else if (value instanceof Map<?, ?> map) {
            object(map);
        } else if (value instanceof Array array) {
            array(array.toList());
        } else if (value instanceof Collection<?> items) {
            array(items);
        } else if (value instanceof Union union) {
            value(union.value() == null ? null : Map.of(union.member(), union.value()));
        } else if (value instanceof Any any) {
            any(any);
        } else if (value instanceof Record record) {
            object(components(record));
        } else {
            value(Any.of(value).value());
        }
    }

    private void any(Any any) throws IOException {
        if (style != Style.EXACT || any.type() == null) {
            value(any.value());
            return;
        }
        out.writeStartObject();
        out.writeFieldName(JsonValues.TYPE);
        value(JsonTypes.describe(any.type()));
        out.writeFieldName(JsonValues.VALUE);
        value(any.value());
        out.writeEndObject();
    }

    private void number(Number number) throws IOException {
        if (number instanceof BigInteger big) {
            out.writeNumber(big);
        } else if (number instanceof Long
                || number instanceof Integer
                || number instanceof Short
                || number instanceof Byte) {
            out.writeNumber(number.longValue());
        } else if (number instanceof Float single && survivesDouble(single)) {
            out.writeNumber(single.floatValue());
        } else {
            out.writeNumber(number.doubleValue());
        }
    }

    /** Readers take a number as a double first, and for a few floats' short forms that second rounding goes astray. */
    private static boolean survivesDouble(float value) {
        return (float) Double.parseDouble(Float.toString(value)) == value;
    }

    private void object(Map<?, ?> members) throws IOException {
        out.writeStartObject();
        for (var member : members.entrySet()) {
            out.writeFieldName(String.valueOf(member.getKey()));
            value(member.getValue());
        }
        out.writeEndObject();
    }

    private void array(Collection<?> items) throws IOException {
        out.writeStartArray();
        for (Object item : items) {
            value(item);
        }
        out.writeEndArray();
    }

    private static Map<String, @Nullable Object> components(Record record) {
        var members = new LinkedHashMap<String, @Nullable Object>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.trySetAccessible();
                Object member = accessor.invoke(record);
                if (member instanceof Optional<?> optional) {
                    optional.ifPresent(present -> members.put(component.getName(), present));
                } else {
                    members.put(component.getName(), member);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("cannot read " + component + " of " + record.getClass(), e);
            }
        }
        return members;
    }
}
