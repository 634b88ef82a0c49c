package io.kicker.ioc.internal.record.synapps.expression;

import io.kicker.ioc.internal.record.calc.CalcSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles one expression, by recursive descent. As words need no spaces between them, the longest one counts. */
final class StringExpressionParser {
    /** More than any field holds. It also bounds the depth. */
    private static final int LONGEST = 200;

    private static final Pattern NUMBER = Pattern.compile(CalcValue.HEXADECIMAL + "|" + CalcValue.DECIMAL);
    private static final Pattern NUMBER_VARIABLE = Pattern.compile("[A-P]");
    private static final Pattern TEXT_VARIABLE = Pattern.compile("([A-L])\\1");
    private static final Set<String> SIGNS = Set.of("(", "@", "@@", "UNTIL", "SVAL");
    private static final double ARC_SECOND = Math.PI / 180 / 3600;
    private static final Map<String, Term> NAMES = Map.of(
            "VAL", run -> CalcValue.of(run.variables.previousNumber()),
            "RNDM", run -> CalcValue.of(ThreadLocalRandom.current().nextDouble()),
            "NRNDM", run -> CalcValue.of(ThreadLocalRandom.current().nextGaussian()),
            "PI", constant(Math.PI),
            "D2R", constant(Math.PI / 180),
            "R2D", constant(180 / Math.PI),
            "S2R", constant(ARC_SECOND),
            "R2S", constant(1 / ARC_SECOND),
            "NAN", constant(Double.NaN),
            "INF", constant(Double.POSITIVE_INFINITY));

    private final String text;
    private int at;
    private boolean usesText;

    StringExpressionParser(String text) {
        this.text = text;
    }

    StringExpression parse() {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("an expression has at most " + LONGEST + " characters");
        }
        Term root = statements();
        if (!atEnd()) {
            throw fault("an operator");
        }
        return new StringExpression(root, usesText);
    }

    /** Assignments and exactly one term with a result, between semicolons. */
    private Term statements() {
        List<Term> all = new ArrayList<>();
        int result = -1;
        do {
            Term term = conditional();
            if (term instanceof Term.Variable variable && take(":=")) {
                term = variable.assigning(conditional());
            } else if (result < 0) {
                result = all.size();
            } else {
                throw fault(":=, since only one statement may give a result,");
            }
            all.add(term);
        } while (take(";"));
        if (result < 0) {
            throw fault("a statement that gives a result");
        }
        return all.size() == 1 ? all.get(0) : inTurn(all, result);
    }

    private static Term inTurn(List<Term> statements, int result) {
        return run -> evaluate(statements, run).get(result);
    }

    private static List<CalcValue> evaluate(List<Term> terms, Term.Run run) {
        List<CalcValue> values = new ArrayList<>(terms.size());
        terms.forEach(term -> values.add(term.evaluate(run)));
        return values;
    }

    private Term conditional() {
        Term condition = infix(0);
        if (!take("?")) {
            return condition;
        }
        Term yes = conditional();
        expect(":");
        Term no = conditional();
        return run -> (condition.evaluate(run).number() != 0 ? yes : no).evaluate(run);
    }

    /** Operands joined by operators that bind more tightly than the given strength. */
    private Term infix(int above) {
        Term term = prefixed();
        for (String word = peek(Operators::has);
                word != null && Operators.strength(word) > above;
                word = peek(Operators::has)) {
            at += word.length();
            term = joined(word, term, infix(Operators.strength(word)));
        }
        return term;
    }

    private static Term joined(String operator, Term left, Term right) {
        return run -> Operators.apply(operator, left.evaluate(run), right.evaluate(run));
    }

    private Term prefixed() {
        String word = peek(StringExpressionParser::startsOperand);
        if (word == null) {
            return suffixed(literal());
        }
        at += word.length();
        usesText |= Functions.usesText(word)
                || word.equals("@@")
                || word.equals("SVAL")
                || TEXT_VARIABLE.matcher(word).matches();
        if (Functions.has(word)) {
            return call(word);
        }
        return switch (word) {
            case "@", "@@" -> new Term.Variable(prefixed(), word.equals("@@"));
            case "UNTIL" -> until(prefixed());
            case "SVAL" -> suffixed(run -> CalcValue.of(run.variables.previousText()));
            case "(" -> {
                Term inner = statements();
                expect(")");
                yield suffixed(inner);
            }
            default ->
                suffixed(Objects.requireNonNullElseGet(
                        NAMES.get(word), () -> new Term.Variable(constant(word.charAt(0) - 'A'), word.length() == 2)));
        };
    }

    private static boolean startsOperand(String word) {
        return SIGNS.contains(word)
                || NAMES.containsKey(word)
                || Functions.has(word)
                || NUMBER_VARIABLE.matcher(word).matches()
                || TEXT_VARIABLE.matcher(word).matches();
    }

    private Term call(String name) {
        List<Term> arguments = new ArrayList<>();
        if (!Functions.isSign(name) && take("(")) {
            do {
                arguments.add(statements());
            } while (take(","));
            expect(")");
        } else {
            arguments.add(prefixed());
        }
        if (!Functions.takes(name, arguments.size())) {
            throw new IllegalArgumentException(
                    name + " cannot take " + arguments.size() + " arguments, in \"" + text + '"');
        }
        return suffixed(run -> Functions.apply(name, evaluate(arguments, run)));
    }

    private static Term until(Term body) {
        return run -> {
            CalcValue value = body.evaluate(run);
            while (value.number() == 0 && ++run.turns < Term.MOST_TURNS) {
                value = body.evaluate(run);
            }
            return value;
        };
    }

    /** An operand with any substrings, {@code [first,last]}, and replacements, <code>{old,new}</code>. */
    private Term suffixed(Term operand) {
        boolean substring = take("[");
        if (!substring && !take("{")) {
            return operand;
        }
        usesText = true;
        Term first = conditional();
        expect(",");
        Term second = conditional();
        expect(substring ? "]" : "}");
        return suffixed(run -> {
            String whole = operand.evaluate(run).text();
            return substring
                    ? Operators.substring(whole, first.evaluate(run), second.evaluate(run))
                    : Operators.replace(
                            whole,
                            first.evaluate(run).text(),
                            second.evaluate(run).text());
        });
    }

    /** A number, or a string in either kind of quotes. Escapes stay as they are written. */
    private Term literal() {
        if (take("'") || take("\"")) {
            int end = text.indexOf(text.charAt(at - 1), at);
            CalcValue string = CalcValue.of(text.substring(at, end < 0 ? text.length() : end));
            at = end < 0 ? text.length() : end + 1;
            usesText = true;
            return run -> string;
        }
        Matcher number = NUMBER.matcher(text).region(at, text.length());
        if (!number.lookingAt() || text.charAt(at) == '+') {
            throw fault("an operand");
        }
        at = number.end();
        return constant(CalcValue.of(number.group()).number());
    }

    private static Term constant(double number) {
        CalcValue value = CalcValue.of(number);
        return run -> value;
    }

    /** The longest known word that comes next, in capitals. */
    private @Nullable String peek(Predicate<String> known) {
        for (int length = atEnd() ? 0 : Math.min(CalcSyntax.LONGEST, text.length() - at); length > 0; length--) {
            String word = text.substring(at, at + length).toUpperCase(Locale.ROOT);
            if (word.length() == length && known.test(word)) {
                return word;
            }
        }
        return null;
    }

    private boolean take(String sign) {
        boolean found = !atEnd() && text.startsWith(sign, at);
        at += found ? sign.length() : 0;
        return found;
    }

    private void expect(String sign) {
        if (!take(sign)) {
            throw fault(sign);
        }
    }

    /** Skips white space. */
    private boolean atEnd() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at == text.length();
    }

    private IllegalArgumentException fault(String expected) {
        return new IllegalArgumentException("expected " + expected
                + (atEnd() ? " at the end" : " at character " + (at + 1)) + " of \"" + text + '"');
    }
}
