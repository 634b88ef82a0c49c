package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Symbol;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a command or variable has for a string into symbols: quoted text with its escapes, and single bytes. */
final class StringDecoder {
    private static final List<String> CONTROLS = List.of(
            "nul", "soh", "stx", "etx", "eot", "enq", "ack", "bel", "bs", "ht", "lf", "vt", "ff", "cr", "so", "si",
            "dle", "dc1", "dc2", "dc3", "dc4", "nak", "syn", "etb", "can", "em", "sub", "esc", "fs", "gs", "rs", "us");
    private static final Map<String, Integer> OTHER_NAMES = Map.of("tab", 0x09, "nl", 0x0a, "np", 0x0c, "del", 0x7f);

    private static final String CONTROL_LETTERS = "abtnre";
    private static final String CONTROL_CODES = "\7\b\t\n\r\33";
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:(?<reference>\\$" + Lexer.NAME + ")|x(?<hex>\\p{XDigit}{0,2})|(?<octal>0[0-7]{0,3})"
                    + "|(?<decimal>\\d{1,3})|(?<other>.))",
            Pattern.DOTALL);

    private final References references;
    private final List<Symbol> symbols = new ArrayList<>();

    private StringDecoder(References references) {
        this.references = references;
    }

    /**
     * Decodes tokens.
     *
     * @param isInput whether {@code SKIP} is allowed
     */
    static List<Symbol> decode(List<Token> tokens, References references, boolean isInput) {
        var decoder = new StringDecoder(references);
        for (Token token : references.resolve(tokens)) {
            if (token.kind() == Token.Kind.STRING) {
                decoder.quoted(token.text().substring(1, token.text().length() - 1), token.location(), true);
            } else if (token.text().equals("skip") || token.text().equals("?")) {
                if (!isInput) {
                    throw token.fault(token + " is allowed only in an in command");
                }
                decoder.symbols.add(new Symbol(Symbol.Kind.ESCAPED, '?', token.location()));
            } else if (!token.is(",")) {
                decoder.symbols.add(new Symbol(Symbol.Kind.CODE, byteOf(token), token.location()));
            }
        }
        return decoder.symbols;
    }

    private static char byteOf(Token token) {
        int code = OTHER_NAMES.getOrDefault(token.text(), CONTROLS.indexOf(token.text()));
        if (code >= 0) {
            return (char) code;
        }
        try {
            long number = Long.decode(token.text());
            if (number < Byte.MIN_VALUE || number > 0xff) {
                throw token.fault("a byte goes from -128 to 255, so it cannot be " + number);
            }
            return (char) (number & 0xff);
        } catch (NumberFormatException e) {
            throw token.fault(
                    "expected a quoted string or a byte, but found " + token + "; is a ';' or a quote missing?");
        }
    }

    /** The text of a variable is not in place, so all its symbols are located at the reference. */
    private void quoted(String text, Location start, boolean inPlace) {
        Matcher escape = ESCAPE.matcher(text);
        for (int i = 0; i < text.length(); ) {
            Location location = inPlace ? new Location(start.file(), start.line(), start.column() + 1 + i) : start;
            if (text.charAt(i) == '\\' && escape.region(i, text.length()).lookingAt()) {
                escape(escape, location, inPlace);
                i = escape.end();
            } else {
                symbols.add(new Symbol(Symbol.Kind.PLAIN, text.charAt(i++), location));
            }
        }
    }

    private void escape(Matcher escape, Location location, boolean inPlace) {
        if (escape.group("reference") != null) {
            reference(Lexer.nameIn(escape, location), location, inPlace);
        } else if (escape.group("other") != null) {
            char letter = escape.group("other").charAt(0);
            int control = CONTROL_LETTERS.indexOf(letter);
            symbols.add(
                    control < 0
                            ? new Symbol(Symbol.Kind.ESCAPED, letter, location)
                            : new Symbol(Symbol.Kind.CODE, CONTROL_CODES.charAt(control), location));
        } else {
            String hex = escape.group("hex");
            int radix = hex != null ? 16 : escape.group("octal") != null ? 8 : 10;
            String digits = hex != null ? hex : escape.group().substring(1);
            if (digits.isEmpty() || Integer.parseInt(digits, radix) > 0xff) {
                throw new LoadException(location, escape.group() + " is not the code of a byte");
            }
            symbols.add(new Symbol(Symbol.Kind.CODE, (char) Integer.parseInt(digits, radix), location));
        }
    }

    /** An argument may hold formats, but its backslashes are only backslashes. */
    private void reference(String name, Location location, boolean inPlace) {
        if (References.isArgument(name)) {
            references.argument(name, location).chars().forEach(c -> {
                symbols.add(new Symbol(c == '\\' ? Symbol.Kind.CODE : Symbol.Kind.PLAIN, (char) c, location));
            });
        } else if (inPlace) {
            quoted(Token.spell(references.variable(name, location)), location, false);
        } else {
            throw References.undefined(name, location);
        }
    }
}
