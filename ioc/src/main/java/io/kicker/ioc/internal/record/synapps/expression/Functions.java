package io.kicker.ioc.internal.record.synapps.expression;

import static java.util.Map.entry;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.calc.Arithmetic;
import io.kicker.ioc.internal.record.calc.CalcOperation;
import io.kicker.ioc.internal.record.calc.CalcSyntax;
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
    private static final Map<String, UnaryOperator<CalcValue>> OF_ONE = Map.ofEntries(
            entry("DBL", value -> CalcValue.of(value.firstNumber())),
            entry("STR", value -> CalcValue.of(value.text())),
            entry("LEN", value -> CalcValue.of(value.text().length())),
            entry(
                    "BYTE",
                    value -> CalcValue.of(
                            value.text().isEmpty() ? 0 : value.text().charAt(0))),
            entry("TR_ESC", value -> CalcValue.of(CEscapes.resolve(value.text()))),
            entry("ESC", value -> CalcValue.of(CEscapes.escape(value.text()))),
            entry("CRC16", value -> CalcValue.of(Frames.crc16(value.text()))),
            entry("MODBUS", value -> CalcValue.of(value.text() + Frames.crc16(value.text()))),
            entry("XOR8", value -> CalcValue.of(Frames.xor8(value.text()))),
            entry("ADD_XOR8", value -> CalcValue.of(value.text() + Frames.xor8(value.text()))),
            entry("LRC", value -> CalcValue.of(Frames.lrc(value.text()))),
            entry("AMODBUS", value -> CalcValue.of(":" + value.text() + Frames.lrc(value.text()))));
    private static final Map<String, BinaryOperator<CalcValue>> OF_TWO = Map.of(
            "PRINTF", (format, value) -> print(format.text(), value),
            "SSCANF", (input, format) -> new Scanf(input.text()).first(format.text()),
            "READ", (input, format) -> CalcValue.of(Frames.read(input.text(), format.text())),
            "WRITE", (format, value) -> CalcValue.of(Frames.write(format.text(), value.number())));

    private Functions() {}

    private static String plain(String name) {
        return SYNONYMS.getOrDefault(name, name);
    }

    static boolean has(String name) {
        return usesText(name) || CalcSyntax.PREFIXES.containsKey(plain(name));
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

    static CalcValue apply(String name, List<CalcValue> arguments) {
        CalcValue first = arguments.get(0);
        UnaryOperator<CalcValue> ofOne = OF_ONE.get(plain(name));
        BinaryOperator<CalcValue> ofTwo = OF_TWO.get(plain(name));
        if (ofOne != null) {
            return ofOne.apply(first);
        } else if (ofTwo != null) {
            return ofTwo.apply(first, arguments.get(1));
        }
        CalcOperation operation = Objects.requireNonNull(CalcSyntax.PREFIXES.get(plain(name)));
        if (first.number() < 0
                && (operation == CalcOperation.SQRT
                        || operation == CalcOperation.LN
                        || operation == CalcOperation.LOG10)) {
            throw new ArithmeticException(name + " of a negative number");
        }
        return switch (operation) {
            case MIN, MAX, ATAN2, FMOD ->
                arguments.stream().skip(1).reduce(first, (left, right) -> Operators.apply(operation, left, right));
            case IS_NAN -> CalcValue.of(arguments.stream().anyMatch(value -> Double.isNaN(value.number())));
            case IS_FINITE -> CalcValue.of(arguments.stream().allMatch(value -> Double.isFinite(value.number())));
            case NINT -> CalcValue.of(Arithmetic.apply(operation, first.firstNumber()));
            default -> CalcValue.of(Arithmetic.apply(operation, first.number()));
        };
    }

    private static CalcValue print(String text, CalcValue value) {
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
        return CalcValue.of(format.format(List.of(argument), ""));
    }
}
