package io.kicker.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.client.Info;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the losses in a typed value that neither the client nor the server reports. */
final class PutCheck {
    private static final Pattern RECORD_FIELD = Pattern.compile("(?:\\w+://)?([^.]+)(\\.[A-Z0-9]+)?");
    private static final Options BRIEFLY = Options.DEFAULT.withTimeout(Duration.ofMillis(500));

    /** EGU, the shortest text field of Base's records, holds this many bytes. */
    private static final int TEXT_THAT_FITS = 15;

    private final Client client;
    private final Pv pv;
    private final Info info;
    private final Map<String, Object> fields = new LinkedHashMap<>();
    private @Nullable Structure before;

    PutCheck(Client client, Pv pv, Info info, Object value) {
        this.client = client;
        this.pv = pv;
        this.info = info;
        addFields(value instanceof Map ? "" : "value", value);
    }

    private void addFields(String path, Object value) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((name, member) -> addFields(path.isEmpty() ? name.toString() : path + "." + name, member));
        } else {
            fields.put(info.type().find(path) == null ? "value." + path : path, value);
        }
    }

    /** Says why the value must not be written. */
    Optional<String> before() {
        for (var field : fields.entrySet()) {
            Optional<String> fraction = fractionIn(info.type().find(field.getKey()), field.getValue());
            if (fraction.isPresent()) {
                return fraction.map(text -> text + " has a fraction, and " + field.getKey() + " takes integers");
            }
        }
        // QSRV serves records as NTScalar, NTScalarArray or NTEnum, and gives groups the field "record".
        boolean mayIgnore = info.type().id().matches("epics:nt/NT(Scalar|Enum).*")
                || info.type().find("record") != null;
        if (mayIgnore && !overCa() && !fields.keySet().equals(Set.of("value"))) {
            before = pv.getAsync(Options.DEFAULT)
                    .thenApply(Value::structure)
                    .exceptionally(unreadable -> null)
                    .join();
        }
        return excess(fields.get("value"), info.type().find("value"));
    }

    private static Optional<String> fractionIn(@Nullable Type type, @Nullable Object value) {
        if (value instanceof List<?> items) {
            Type element = type instanceof ArrayType array ? array.element() : type;
            return items.stream()
                    .flatMap(item -> fractionIn(element, item).stream())
                    .findFirst();
        } else if (type instanceof StructureType structure && value instanceof Map<?, ?> members) {
            return members.entrySet().stream()
                    .flatMap(member ->
                            fractionIn(structure.find(member.getKey().toString()), member.getValue()).stream())
                    .findFirst();
        } else if (type instanceof ArrayType array && !PutWords.isBytes(array)) {
            return fractionIn(array.element(), value);
        }
        return number(value)
                .filter(number -> type instanceof ScalarType scalar && scalar.isInteger())
                .filter(number -> number.stripTrailingZeros().scale() > 0)
                .map(number -> String.valueOf(value));
    }

    private static Optional<BigDecimal> number(@Nullable Object value) {
        try {
            return Optional.of(new BigDecimal(String.valueOf(value).strip()));
        } catch (NumberFormatException other) {
            return Optional.empty();
        }
    }

    private Optional<String> excess(@Nullable Object value, @Nullable Type type) {
        if (value instanceof String text && type == ScalarType.STRING) {
            int bytes = text.getBytes(UTF_8).length;
            int room = bytes > TEXT_THAT_FITS ? capacity("$") - 1 : bytes;
            return bytes > room ? Optional.of(bytes + " bytes of text do not fit in its " + room) : Optional.empty();
        } else if (value != null && type instanceof ArrayType array && !overCa()) {
            int count = value instanceof List<?> items
                    ? items.size()
                    : PutWords.isBytes(array) ? value.toString().getBytes(UTF_8).length + 1 : 1;
            int room = count > 1 ? capacity("") : count;
            return count > room ? Optional.of(count + " elements do not fit in its " + room) : Optional.empty();
        }
        return Optional.empty();
    }

    /** Only Channel Access tells the capacity of a record's field; that of a string, if its name ends in $. */
    private int capacity(String suffix) {
        Matcher name = RECORD_FIELD.matcher(pv.name());
        if (!name.matches()) {
            return Integer.MAX_VALUE;
        }
        try (Pv field =
                client.pv("ca://" + name.group(1) + (name.group(2) == null ? ".VAL" : name.group(2)) + suffix)) {
            return field.infoAsync(BRIEFLY)
                    .thenApply(found -> found.capacity().orElse(Integer.MAX_VALUE))
                    .exceptionally(unknown -> Integer.MAX_VALUE)
                    .join();
        }
    }

    /** Says what the value that was read back shows to have been lost. */
    Optional<String> after(Value held) {
        if (overCa()) {
            return number(fields.get("value"))
                    .filter(sent -> isNarrowed(sent.doubleValue(), held))
                    .map(sent -> "it takes integers in a range, and now holds " + held.content());
        }
        Structure old = before;
        return old == null
                ? Optional.empty()
                : fields.keySet().stream()
                        .filter(path -> isIgnored(path, old, held.structure()))
                        .findFirst()
                        .map(path -> path + " still holds " + old.get(path));
    }

    /** Channel Access shows 64-bit and unsigned fields as wider types, which the server narrows as C does. */
    private static boolean isNarrowed(double sent, Value held) {
        if (held.isEnum() || !(held.content() instanceof Double || held.content() instanceof Integer)) {
            return false;
        }
        double now = held.asDouble();
        Metadata.Range limits = held.metadata().control();
        boolean clamped =
                held.metadata().precision() > 0 || (now != 0 && (now == limits.low() || now == limits.high()));
        return now != sent && !clamped && (sent - sent % 1 - now) % 0x1p16 == 0;
    }

    private boolean isIgnored(String path, Structure old, Structure now) {
        Type type = info.type().find(path);
        Object given = fields.get(path);
        boolean plain = type instanceof ScalarType || (type instanceof ArrayType && given instanceof List);
        return type != null
                && plain
                && !path.matches("value(\\.index)?")
                && old.get(path).equals(now.get(path))
                && !type.convert(given).equals(now.get(path));
    }

    private boolean overCa() {
        return info.connection().protocol() == Protocol.CA;
    }
}
