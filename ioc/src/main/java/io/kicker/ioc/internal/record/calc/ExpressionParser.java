package io.kicker.ioc.internal.record.calc;

import io.kicker.ioc.internal.record.calc.CalcSyntax.Infix;
import io.kicker.limit.internal.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses one CALC expression by precedence climbing.
 *
 * <p>Words need no spaces between them ({@code AANDB}, {@code SINA}), so there is no separate lexer: the parser takes
 * the longest word that can stand at each place.
 */
final class ExpressionParser {
    /** These two bound the depth of the parser's stack and of the tree. A record's CALC field holds 159 characters. */
    private static final Limit LENGTH = Limit.of("EPICS_KICKER_MAX_CALC_CHARACTERS", 2048, 4096);

    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_CALC_DEPTH", 200, 400);

    private final String source;
    private final String text;
    private final int arguments;
    private int at;
    private int nesting;
    private int inputs;
    private int stores;

    ExpressionParser(String source, int arguments) {
        if (source.length() > LENGTH.value()) {
            throw new IllegalArgumentException("the expression is longer than " + LENGTH.describe("characters"));
        }
        this.source = source;
        this.text = asciiUpperCase(source);
        this.arguments = arguments;
    }

    /** Statements are separated by semicolons. Exactly one of them is not an assignment, and gives the result. */
    Expression parse() {
        Node all = null;
        boolean hasResult = false;
        do {
            skipSpace();
            int start = at;
            Node statement = assignment();
            CalcOperation keep = statement == null ? CalcOperation.SECOND : CalcOperation.FIRST;
            if (statement == null) {
                statement = conditional();
                if (hasResult) {
                    at = start;
                    throw fault("only one statement may give a result, but another begins");
                }
                hasResult = true;
            }
            all = all == null ? statement : Node.of(keep, all, statement);
        } while (take(";"));
        if (at < text.length()) {
            throw fault(leftOver());
        }
        if (!hasResult) {
            throw fault("a statement that gives the result is missing");
        }
        return new Expression(source, all, inputs, stores);
    }

    private String leftOver() {
        return switch (peek()) {
            case ')' -> "there is no ( for the )";
            case ',' -> "there is no function for the comma";
            case ':' ->
                text.startsWith(":=", at) ? "only an argument can stand before the :=" : "there is no ? for the :";
            default -> "an operator is expected";
        };
    }

    private @Nullable Node assignment() {
        int start = at;
        int target = argument();
        if (target < 0 || !take(":=")) {
            at = start;
            return null;
        }
        Node value = conditional();
        stores |= 1 << target;
        return Node.assignment(target, value);
    }

    private Node conditional() {
        descend();
        Node node = infixes(1);
        if (take("?")) {
            Node whenTrue = conditional();
            expect(":");
            node = Node.of(CalcOperation.CHOOSE, node, whenTrue, conditional());
        }
        nesting--;
        return node;
    }

    private Node infixes(int weakest) {
        Node left = operand();
        while (true) {
            String word = longest(CalcSyntax.INFIXES);
            Infix infix = CalcSyntax.INFIXES.get(word);
            if (infix == null || infix.strength() < weakest) {
                return left;
            }
            at += word.length();
            left = Node.of(infix.operation(), left, infixes(infix.strength() + 1));
        }
    }

    private Node operand() {
        if (take("(")) {
            Node inner = conditional();
            expect(")");
            return inner;
        }
        if (isDigit(peek()) || peek() == '.') {
            boolean hex = text.startsWith("0X", at) && !text.startsWith("0XOR", at);
            return Node.constant(hex ? hexadecimal() : decimal());
        }
        String word = longest(CalcSyntax.PREFIXES);
        CalcOperation function = CalcSyntax.PREFIXES.get(word);
        if (function != null) {
            at += word.length();
            return call(word, function);
        }
        word = longest(CalcSyntax.NAMES);
        Node named = CalcSyntax.NAMES.get(word);
        if (named != null) {
            at += word.length();
            return named;
        }
        int index = argument();
        if (index < 0) {
            throw fault("an operand is expected");
        }
        inputs |= (1 << index) & ~stores;
        return Node.argument(index);
    }

    private Node call(String name, CalcOperation function) {
        descend();
        int start = at - name.length();
        List<Node> operands = new ArrayList<>();
        if (take("(")) {
            do {
                operands.add(conditional());
            } while (take(","));
            expect(")");
        } else {
            operands.add(operand());
        }
        nesting--;
        return switch (function) {
            case MIN, MAX -> fold(function, operands);
            case IS_NAN -> fold(CalcOperation.OR, each(function, operands));
            case IS_FINITE -> fold(CalcOperation.AND, each(function, operands));
            default -> {
                boolean two = function == CalcOperation.ATAN2 || function == CalcOperation.FMOD;
                if (operands.size() != (two ? 2 : 1)) {
                    at = start;
                    throw fault((two ? "two operands are" : "one operand is") + " needed for " + name);
                }
                yield Node.of(function, operands.toArray(new Node[0]));
            }
        };
    }

    private static List<Node> each(CalcOperation test, List<Node> operands) {
        return operands.stream().map(operand -> Node.of(test, operand)).toList();
    }

    private static Node fold(CalcOperation operation, List<Node> operands) {
        Node result = operands.get(0);
        for (Node operand : operands.subList(1, operands.size())) {
            result = Node.of(operation, result, operand);
        }
        return result;
    }

    /** Takes an argument's letter and gives its index, or gives -1. */
    private int argument() {
        int index = peek() - 'A';
        if (index < 0 || index >= arguments) {
            return -1;
        }
        at++;
        return index;
    }

    /** Hexadecimal numbers are patterns of 32 bits, so 0xFFFFFFFF is -1. */
    private double hexadecimal() {
        int end = at + 2;
        while (end < text.length() && text.charAt(end) < 128 && Character.digit(text.charAt(end), 16) >= 0) {
            end++;
        }
        try {
            int bits = Integer.parseUnsignedInt(text, at + 2, end, 16);
            at = end;
            return bits;
        } catch (NumberFormatException e) {
            throw fault("a hexadecimal number of up to 32 bits is expected");
        }
    }

    private double decimal() {
        int end = afterDigits(at);
        if (text.startsWith(".", end)) {
            end = afterDigits(end + 1);
        }
        String mantissa = text.substring(at, end);
        if (mantissa.equals(".")) {
            throw fault("a number is expected");
        }
        if (text.startsWith("E", end)) {
            int digits = end + (text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? 2 : 1);
            end = afterDigits(digits) > digits ? afterDigits(digits) : end;
        }
        double value = Double.parseDouble(text.substring(at, end));
        if (Double.isInfinite(value) || (value < Double.MIN_NORMAL && Double.parseDouble(mantissa) != 0)) {
            throw fault("the number is out of range");
        }
        at = end;
        return value;
    }

    private int afterDigits(int from) {
        int end = from;
        while (end < text.length() && isDigit(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The longest of the words that comes next, or the empty string. */
    private String longest(Map<String, ?> words) {
        skipSpace();
        for (int end = Math.min(text.length(), at + CalcSyntax.LONGEST); end > at; end--) {
            String word = text.substring(at, end);
            if (words.containsKey(word)) {
                return word;
            }
        }
        return "";
    }

    private void expect(String symbol) {
        if (!take(symbol)) {
            throw fault("an operator or " + symbol + " is expected");
        }
    }

    private boolean take(String symbol) {
        skipSpace();
        boolean found = text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : 0;
    }

    private void skipSpace() {
        while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
            at++;
        }
    }

    private void descend() {
        if (++nesting > DEPTH.value()) {
            throw fault("nesting passes " + DEPTH.describe("levels"));
        }
    }

    private IllegalArgumentException fault(String cause) {
        String place = at < text.length() ? "character " + (at + 1) : "the end";
        return new IllegalArgumentException(cause + " at " + place + " of the expression \"" + source + "\"");
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Unlike {@link String#toUpperCase}, keeps every character in its place. */
    private static String asciiUpperCase(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] >= 'a' && chars[i] <= 'z') {
                chars[i] = Character.toUpperCase(chars[i]);
            }
        }
        return new String(chars);
    }
}
