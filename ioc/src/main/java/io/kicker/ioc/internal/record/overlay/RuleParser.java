package io.kicker.ioc.internal.record.overlay;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import io.kicker.text.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one tag. Each fault is an {@link IllegalArgumentException} that says what to write instead. */
final class RuleParser {
    private static final List<String> KEYS = List.of("follow", "expr", "lag", "noise", "first");

    private final Engine engine;
    private final FieldAddress target;
    private final JsonObject keys;

    private RuleParser(Engine engine, FieldAddress target, String text) {
        this.engine = engine;
        this.target = target;
        if (!text.strip().startsWith("{")
                || !(JsonReader.readJson5(text, engine.settings()) instanceof JsonObject object)
                || object.isEmpty()) {
            throw new IllegalArgumentException("it takes an object, such as {follow: \"PV\"} or {first: 1}");
        }
        keys = object;
    }

    static Rule parse(Engine engine, RecordView record, String field, String text) {
        return new RuleParser(engine, record.address(field(record, field)), text).rule();
    }

    private Rule rule() {
        checkKeys();
        checkTarget();
        List<FieldAddress> sources = sources();
        Sample first = first();
        Expression expression = expression(sources, first);
        if (expression != null) {
            Stream.concat(Stream.of(target), sources.stream()).forEach(RuleParser::checkNumber);
        }
        return new Rule(target, first, sources, expression, amount("lag"), amount("noise"));
    }

    private void checkKeys() {
        var seen = new HashSet<String>();
        for (JsonObject.Member member : keys.members()) {
            String key = member.key();
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException('"' + key + "\" is not one of " + KEYS + Spelling.hint(key, KEYS));
            } else if (!seen.add(key)) {
                throw new IllegalArgumentException(key + " is given twice");
            } else if (member.value() == null) {
                throw new IllegalArgumentException(key + " has no value");
            }
        }
    }

    private void checkTarget() {
        if (target.isReadOnly() || target.field() instanceof LinkField) {
            throw new IllegalArgumentException(target.field() + " is read-only or a link");
        }
        LinkField input = target.owner().type().deviceLink();
        if (Rule.isValue(target) && input != null && input.role() == LinkField.Role.INPUT) {
            LinkSpec spec = target.owner().address(input).link().spec();
            if (spec.form() == LinkSpec.Form.PV) {
                throw new IllegalArgumentException(
                        "the record reads " + spec.target() + "; give that the tag, or add field(" + input + ", \"\")");
            }
        }
    }

    private static void checkNumber(FieldAddress address) {
        if (address.kind() == Kind.ARRAY || address.type() == ScalarType.STRING) {
            throw new IllegalArgumentException(
                    "expr, lag and noise are for numbers, and " + Rule.nameOf(address) + " is text or an array");
        }
    }

    private List<FieldAddress> sources() {
        Object given = keys.getOrDefault("follow", List.of());
        return (given instanceof List<?> names ? names.stream() : Stream.of(given))
                .map(this::source)
                .toList();
    }

    private FieldAddress source(@Nullable Object given) {
        if (!(given instanceof String name) || !name.strip().matches("\\S+")) {
            throw new IllegalArgumentException(
                    "follow takes a PV's name alone, or a list of names, not " + PvJson.write(given));
        }
        String[] parts = name.strip().split("\\.", 2);
        RecordView record = engine.directory().find(parts[0]);
        if (record == null) {
            throw new IllegalArgumentException("this IOC has no record " + parts[0] + " to follow"
                    + Spelling.hint(parts[0], engine.directory().names()));
        }
        FieldAddress source = record.address(field(record, parts.length > 1 ? parts[1] : ""));
        if (source.equals(target)) {
            throw new IllegalArgumentException("a field cannot follow itself");
        }
        return source;
    }

    private static RecordField field(RecordView record, String name) {
        RecordField field =
                name.isEmpty() ? record.type().value() : record.type().field(name);
        if (field == null) {
            List<String> known =
                    record.type().allFields().stream().map(RecordField::name).toList();
            throw new IllegalArgumentException(record.name() + " has no field " + name + Spelling.hint(name, known));
        }
        return field;
    }

    private @Nullable Expression expression(List<FieldAddress> sources, @Nullable Sample first) {
        if (sources.size() > Expression.ARGUMENTS) {
            throw new IllegalArgumentException("at most " + Expression.ARGUMENTS + " PVs can be followed");
        } else if (keys.containsKey("expr")) {
            Expression expression = Expression.compile(String.valueOf(keys.get("expr")), engine.settings());
            int needed = Integer.SIZE - Integer.numberOfLeadingZeros(expression.inputs());
            if (needed > sources.size()) {
                throw new IllegalArgumentException("expr uses " + (char) ('A' + needed - 1) + ", but follow names "
                        + sources.size() + (sources.size() == 1 ? " PV" : " PVs"));
            }
            return expression;
        } else if (sources.size() > 1) {
            throw new IllegalArgumentException("several PVs need an expr, such as \"A+B\"");
        } else if (!keys.containsKey("lag") && !keys.containsKey("noise")) {
            return null;
        } else if (sources.isEmpty() && first == null) {
            throw new IllegalArgumentException("lag and noise need follow, expr or first");
        }
        return Expression.compile(sources.isEmpty() ? "VAL" : "A", engine.settings());
    }

    /** A number may be in quotes, as it is in a field statement. */
    private double amount(String key) {
        String text = String.valueOf(keys.getOrDefault(key, 0L));
        try {
            double amount = Double.parseDouble(text);
            if (amount >= 0 && Double.isFinite(amount) && !text.matches(".*\\p{Alpha}")) {
                return amount;
            }
        } catch (NumberFormatException e) {
            // It gets the same message as a number that is out of range.
        }
        throw new IllegalArgumentException(key + " takes a number that is 0 or more, not " + text);
    }

    private @Nullable Sample first() {
        Object given = keys.get("first");
        try {
            return given == null ? null : convert(given);
        } catch (ChannelException | IllegalArgumentException e) {
            throw new IllegalArgumentException("first does not suit the field: " + e.getMessage(), e);
        }
    }

    private Sample convert(Object given) {
        var value = new Sample();
        if (given instanceof JsonObject || (given instanceof List<?> && target.kind() != Kind.ARRAY)) {
            throw new IllegalArgumentException("it takes one number or text");
        } else if (given instanceof List<?> items) {
            return value.setArray(Array.of(target.type(), items));
        }
        value.setValue(given);
        return switch (target.kind()) {
            case ENUM -> value.setInteger(ScalarType.USHORT, Conversions.toIndex(value, target.choices()));
            case ARRAY ->
                given instanceof String text && target.type().width() == 1
                        ? value.setArray(EpicsStrings.toBytes(text))
                        : value.setArray(Conversions.toArray(value, target.type(), 1, 0));
            default ->
                target.type() == ScalarType.STRING
                        ? value.setString(given.toString())
                        : Conversions.toScalar(value, target.type(), 0);
        };
    }
}
