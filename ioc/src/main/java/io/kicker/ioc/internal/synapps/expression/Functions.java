package io.kicker.ioc.internal.synapps.expression;

import static java.util.Map.entry;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.calc.Arithmetic;
import io.kicker.ioc.internal.calc.Operation;
import io.kicker.ioc.internal.calc.Vocabulary;
import io.kicker.ioc.internal.dbfile.Escapes;
import io.kicker.ioc.internal.record.type.CFormat;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** What stands before operands: CALC's signs and functions, and those that take or give strings. */
final class Functions {
    private static final Set<String> SIGNS = Set.of("-", "!", "~", "NOT");
    private static final Map<String, String> SYNONYMS = Map.of(
            "$P", "PRINTF", "$S", "SSCANF", "$R", "READ", "$W", "WRITE", "$T", "TR_ESC", "$E", "ESC", "INT", "NINT");
    private static final Map<String, UnaryOperator<Value>> OF_ONE = Map.ofEntries(
            entry("DBL", value -> Value.of(value.firstNumber())),
            entry("STR", value -> Value.of(value.text())),
            entry("LEN", value -> Value.of(value.text().length())),
            entry(
                    "BYTE",
                    value -> Value.of(value.text().isEmpty() ? 0 : value.text().charAt(0))),
            entry("TR_ESC", value -> Value.of(Escapes.resolve(value.text()))),
            entry("ESC", value -> Value.of(Escapes.escape(value.text()))),
            entry("CRC16", value -> Value.of(Frames.crc16(value.text()))),
            entry("MODBUS", value -> Value.of(value.text() + Frames.crc16(value.text()))),
            entry("XOR8", value -> Value.of(Frames.xor8(value.text()))),
            entry("ADD_XOR8", value -> Value.of(value.text() + Frames.xor8(value.text()))),
            entry("LRC", value -> Value.of(Frames.lrc(value.text()))),
            entry("AMODBUS", value -> Value.of(":" + value.text() + Frames.lrc(value.text()))));
    private static final Map<String, BinaryOperator<Value>> OF_TWO = Map.of(
            "PRINTF", (format, value) -> print(format.text(), value),
            "SSCANF", (input, format) -> new Scan(input.text()).first(format.text()),
            "READ", (input, format) -> Value.of(Frames.read(input.text(), format.text())),
            "WRITE", (format, value) -> Value.of(Frames.write(format.text(), value.number())));

    private Functions() {}

    private static String plain(String name) {
        return SYNONYMS.getOrDefault(name, name);
    }

    static boolean has(String name) {
        return usesText(name) || Vocabulary.PREFIXES.containsKey(plain(name));
    }

    static boolean isSign(String name) {
        return SIGNS.contains(name);
    }

    static boolean usesText(String name) {
        return OF_ONE.containsKey(plain(name)) || OF_TWO.containsKey(plain(name));
    }

    static boolean takes(String name, int arguments) {
        return switch (name) {
            case "MIN", "MAX", "ISNAN", "FINITE" -> true;
            case "ATAN2", "FMOD" -> arguments == 2;
            default -> arguments == (OF_TWO.containsKey(plain(name)) ? 2 : 1);
        };
    }

    static Value apply(String name, List<Value> arguments) {
        Value first = arguments.get(0);
        UnaryOperator<Value> ofOne = OF_ONE.get(plain(name));
        BinaryOperator<Value> ofTwo = OF_TWO.get(plain(name));
        if (ofOne != null) {
            return ofOne.apply(first);
        } else if (ofTwo != null) {
            return ofTwo.apply(first, arguments.get(1));
        }
        Operation operation = Objects.requireNonNull(Vocabulary.PREFIXES.get(plain(name)));
        if (first.number() < 0
                && (operation == Operation.SQRT || operation == Operation.LN || operation == Operation.LOG10)) {
            throw new ArithmeticException(name + " of a negative number");
        }
        return switch (operation) {
            case MIN, MAX, ATAN2, FMOD ->
                arguments.stream().skip(1).reduce(first, (left, right) -> Operators.apply(operation, left, right));
            case IS_NAN -> Value.of(arguments.stream().anyMatch(value -> Double.isNaN(value.number())));
            case IS_FINITE -> Value.of(arguments.stream().allMatch(value -> Double.isFinite(value.number())));
            case NINT -> Value.of(Arithmetic.apply(operation, first.firstNumber()));
            default -> Value.of(Arithmetic.apply(operation, first.number()));
        };
    }

    private static Value print(String text, Value value) {
        var format = new CFormat(text);
        List<CFormat.Argument> wanted = format.arguments();
        if (wanted.size() > 1) {
            throw new ArithmeticException("a format takes one value");
        }
        ScalarType type = wanted.isEmpty() ? ScalarType.STRING : wanted.get(0).type();
        var argument = new Sample();
        if (type == ScalarType.STRING) {
            argument.setString(value.text());
        } else if (type.isFloating()) {
            argument.setDouble(value.number());
        } else {
            argument.setInteger(type, type.wrap((long) (value.number() + Math.copySign(0.5, value.number()))));
        }
        return Value.of(format.format(List.of(argument), ""));
    }
}
