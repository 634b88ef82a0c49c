package io.kicker.ioc.internal.record.calc;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses one expression, of either {@link CalcDialect}, by precedence climbing.
 *
 * <p>Words need no spaces between them ({@code AANDB}, {@code SINA}), so there is no separate lexer: the parser takes
 * the longest word that can stand at each place.
 */
public final class ExpressionParser {
    /** These two bound the depth of the parser's stack and of the tree. A record's CALC field holds 159 characters. */
    private static final Limit LENGTH = Limit.of("EPICS_KICKER_MAX_CALC_CHARACTERS", 2048, 4096);

    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_CALC_DEPTH", 200, 400);

    private static final Pattern HEXADECIMAL = Pattern.compile("0X(?!OR)(\\p{XDigit}*+)");
    private static final Pattern DECIMAL = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)(?:E[+-]?\\d++)?");

    private final String source;
    private final String text;
    private final CalcDialect dialect;
    private final int arguments;
    private int at;
    private final Settings settings;
    private int nesting;
    private int inputs;
    private int stores;

    public ExpressionParser(String source, CalcDialect dialect, int arguments, Settings settings) {
        this.settings = settings;
        settings.check(LENGTH, source.length(), "the expression is longer than", "characters");
        this.source = source;
        this.text = asciiUpperCase(source);
        this.dialect = dialect;
        this.arguments = arguments;
    }

    /** Throws {@link IllegalArgumentException}, with the cause and its position, if the text is no expression. */
    public Expression parse() {
        Node root = statements();
        if (at < text.length()) {
            throw fault(leftOver());
        }
        return new Expression(source, root, inputs, stores);
    }

    /** Statements are separated by semicolons. Exactly one of them is not an assignment, and gives the result. */
    private Node statements() {
        Node all = null;
        boolean hasResult = false;
        do {
            skipSpace();
            int start = at;
            Node statement = statement();
            boolean assigns = statement.operation == CalcOperation.ASSIGN;
            if (hasResult && !assigns) {
                at = start;
                throw fault("only one statement may give a result, but another begins");
            }
            hasResult |= !assigns;
            all = all == null
                    ? statement
                    : Node.of(assigns ? CalcOperation.FIRST : CalcOperation.SECOND, all, statement);
        } while (take(";"));
        if (!hasResult) {
            throw fault(
                    at < text.length() && peek() != ')' ? leftOver() : "a statement that gives the result is missing");
        }
        return all;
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

    private Node statement() {
        int inputsBefore = inputs;
        boolean mayAssign = dialect.hasStrings || peek() != '(';
        Node node = conditional();
        if (!mayAssign || !node.isVariable() || !take(":=")) {
            return node;
        }
        inputs = inputsBefore;
        Node value = conditional();
        stores |= node.operation == CalcOperation.ARGUMENT ? 1 << node.argument : 0;
        return Node.assignment(node, value);
    }

    /** What may stand in parentheses, or between a function's commas. */
    private Node enclosed() {
        return dialect.hasStrings ? statements() : conditional();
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
            String word = longest(dialect.infixes);
            CalcOperation infix = dialect.infixes.get(word);
            if (infix == null || infix.strength < weakest) {
                return left;
            }
            at += word.length();
            left = Node.of(infix, left, infixes(infix.strength + 1));
        }
    }

    /** An operand, with any substrings, {@code [first,last]}, and replacements, <code>{old,new}</code>. */
    private Node operand() {
        Node node = primary();
        while (dialect.hasStrings && (take("[") || take("{"))) {
            boolean substring = text.charAt(at - 1) == '[';
            Node first = conditional();
            expect(",");
            Node second = conditional();
            expect(substring ? "]" : "}");
            node = Node.of(substring ? CalcOperation.SUBSTRING : CalcOperation.REPLACE, node, first, second);
        }
        return node;
    }

    private Node primary() {
        if (take("(")) {
            Node inner = enclosed();
            expect(")");
            return inner;
        } else if ((peek() >= '0' && peek() <= '9') || peek() == '.') {
            return Node.constant(number());
        } else if (dialect.hasStrings && (take("'") || take("\""))) {
            return string();
        }
        String word = longest(dialect.prefixes);
        CalcOperation function = dialect.prefixes.get(word);
        if (function != null) {
            at += word.length();
            return call(word, function);
        }
        word = longest(dialect.names);
        Node named = dialect.names.get(word);
        if (named != null) {
            at += word.length();
            return named;
        }
        int index = peek() - 'A';
        if (index < 0 || index >= arguments) {
            throw fault("an operand is expected");
        }
        at++;
        inputs |= (1 << index) & ~stores;
        return Node.argument(index);
    }

    private Node call(String name, CalcOperation function) {
        descend();
        int start = at - name.length();
        List<Node> operands = new ArrayList<>();
        if (!function.isSign() && take("(")) {
            do {
                operands.add(enclosed());
            } while (take(","));
            expect(")");
        } else {
            operands.add(operand());
        }
        nesting--;
        return switch (function) {
            // A lone operand is wrapped, so that MAX(A) cannot be assigned to.
            case MIN, MAX ->
                operands.size() > 1
                        ? fold(function, operands)
                        : Node.of(CalcOperation.FIRST, operands.get(0), Node.constant(0));
            case ISNAN -> fold(CalcOperation.OR, each(function, operands));
            case FINITE -> fold(CalcOperation.AND, each(function, operands));
            default -> {
                if (operands.size() != function.arity()) {
                    at = start;
                    throw fault(
                            (function.arity() == 2 ? "two operands are" : "one operand is") + " needed for " + name);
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

    /** The rest of a string after its opening quote. Escapes stay as they are written, and the end closes it too. */
    private Node string() {
        int close = text.indexOf(text.charAt(at - 1), at);
        Node string = Node.string(source.substring(at, close < 0 ? text.length() : close));
        at = close < 0 ? text.length() : close + 1;
        return string;
    }

    private double number() {
        Matcher hexadecimal = HEXADECIMAL.matcher(text).region(at, text.length());
        if (hexadecimal.lookingAt()) {
            return hexadecimal(hexadecimal.group(1));
        }
        Matcher decimal = DECIMAL.matcher(text).region(at, text.length());
        if (!decimal.lookingAt()) {
            throw fault("a number is expected");
        }
        double value = Double.parseDouble(decimal.group());
        boolean vanishes = value < Double.MIN_NORMAL && Double.parseDouble(decimal.group(1)) != 0;
        if (!dialect.hasStrings && (vanishes || Double.isInfinite(value))) {
            throw fault("the number is out of range");
        }
        at = decimal.end();
        return value;
    }

    /** In Base's dialect these are patterns of 32 bits, so 0xFFFFFFFF is -1. */
    private double hexadecimal(String digits) {
        double value = digits.isEmpty() ? Double.NaN : Double.parseDouble("0x" + digits + "p0");
        if (Double.isNaN(value) || (!dialect.hasStrings && value >= 0x1p32)) {
            throw fault("a hexadecimal number of up to 32 bits is expected");
        }
        at += "0X".length() + digits.length();
        return dialect.hasStrings ? value : (int) (long) value;
    }

    /** The longest of the words that comes next, or the empty string. */
    private String longest(Map<String, ?> words) {
        skipSpace();
        for (int end = Math.min(text.length(), at + CalcDialect.LONGEST_WORD); end > at; end--) {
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
        if (++nesting > settings.get(DEPTH)) {
            throw fault("nesting passes " + settings.describe(DEPTH, "levels"));
        }
    }

    private IllegalArgumentException fault(String cause) {
        String place = at < text.length() ? "character " + (at + 1) : "the end";
        return new IllegalArgumentException(cause + " at " + place + " of the expression \"" + source + "\"");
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
