package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a command's string into parts, and checks each format. */
final class PartParser {
    private static final String FLAGS = "*# +0-?=!";

    private final List<Symbol> symbols;
    private final Direction direction;
    private final Supplier<ZonedDateTime> now;
    private final StreamLimits limits;
    private int next;

    /** The {@code %} of the format that is being read. */
    private int start;

    PartParser(List<Symbol> symbols, Direction direction, Supplier<ZonedDateTime> now, StreamLimits limits) {
        this.limits = limits;
        this.now = now;
        this.symbols = symbols;
        this.direction = direction;
    }

    List<Part> parts() {
        var parts = new ArrayList<Part>();
        var fixed = new ArrayList<Symbol>();
        while (next < symbols.size()) {
            start = next;
            if (!skip('%')) {
                fixed.add(symbols.get(next++));
            } else if (skip('%')) {
                fixed.add(symbols.get(start));
            } else {
                parts.addAll(FixedPart.parse(fixed, direction));
                fixed.clear();
                parts.add(format());
            }
        }
        parts.addAll(FixedPart.parse(fixed, direction));
        if (parts.size() > StreamLimits.PARTS) {
            throw new LoadException(
                    parts.get(StreamLimits.PARTS).location(),
                    "a string may have at most " + StreamLimits.PARTS + " formats and pieces of text");
        }
        return List.copyOf(parts);
    }

    private Part format() {
        Location location = symbols.get(start).location();
        String redirection = skip('(') ? new Bytes(Symbol.text(until(')'))).decode() : null;
        int afterRedirection = next;
        FormatSpec spec = spec();
        checkFlags(spec, redirection);
        boolean pseudo = spec.letter() == '<' || (spec.letter() == '/' && spec.has('#'));
        if (pseudo && redirection != null) {
            throw fault("a checksum or substitution has no value to redirect");
        }
        try {
            if (spec.letter() == '<') {
                return new ChecksumFormat(Checksum.named(Symbol.text(until('>'))), spec, location);
            } else if (pseudo) {
                return new Substitution(new Regex(until('/'), limits), until('/'), spec, direction, location, limits);
            }
            Converter converter = converter(spec, spec.has('=') ? Direction.OUT : direction);
            String quoted = new Bytes("%" + Symbol.text(symbols.subList(afterRedirection, next))).toString();
            return new Format(quoted, location, redirection, spec, converter);
        } catch (FormatException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    private FormatSpec spec() {
        var flags = new StringBuilder();
        while (isNext(FLAGS)) {
            flags.append(symbols.get(next++).value());
        }
        int width = number("width", limits.get(StreamLimits.MESSAGE));
        int precision = -1;
        if (skip('.')) {
            if (!isNext("0123456789")) {
                throw fault("a precision must follow the period");
            }
            precision = number("precision", StreamLimits.FIELD);
        }
        if (next == symbols.size() || symbols.get(next).kind() != Symbol.Kind.PLAIN) {
            throw fault("the format has no conversion character; write \\% for a percent sign");
        }
        return new FormatSpec(
                flags.toString(), width, precision, symbols.get(next++).value());
    }

    private void checkFlags(FormatSpec spec, @Nullable String redirection) {
        if (direction == Direction.OUT) {
            refuse(spec, "*?=!", "in output");
        } else if (spec.has('=')) {
            refuse(spec, "*?!", "with the flag '='");
        }
        if (redirection != null) {
            refuse(spec, "*", "with a redirection");
            if (redirection.isEmpty()) {
                throw fault("the redirection names no field or record");
            }
        }
        String useless = switch (spec.letter()) {
            case 's' -> "+";
            case 'c' -> "# +0";
            case '[' -> "# +0-";
            case '{' -> " +0-";
            default -> "";
        };
        refuse(spec, useless, "in %" + spec.letter());
    }

    private void refuse(FormatSpec spec, String flags, String where) {
        for (int i = 0; i < flags.length(); i++) {
            char flag = flags.charAt(i);
            if (spec.has(flag)) {
                throw fault("the flag '" + flag + "' is not allowed " + where);
            }
        }
    }

    private Converter converter(FormatSpec spec, Direction use) {
        char letter = spec.letter();
        if (use == Direction.IN && spec.precision() >= 0 && "feEgGdiuoxXsc[".indexOf(letter) >= 0) {
            throw fault("in input, %" + letter + " takes a precision only with the flag '='");
        } else if (use == Direction.OUT && (letter == '[' || letter == '/')) {
            throw fault("%" + letter + " can only scan, not print");
        } else if (use == Direction.OUT && spec.width() > StreamLimits.FIELD) {
            throw fault("in output, the width may be at most " + StreamLimits.FIELD);
        }
        return switch (letter) {
            case 'f', 'e', 'E', 'g', 'G' -> new DoubleConverter(spec);
            case 'd', 'i', 'u', 'o', 'x', 'X' -> new LongConverter(spec);
            case 's' -> StringConverter.word(spec);
            case 'c' -> use == Direction.OUT ? new CharacterConverter(spec) : StringConverter.characters(spec);
            case '[' -> StringConverter.charset(spec, charset());
            case '{' -> EnumConverter.parse(until('}'), spec.has('#'), use);
            case 'b' -> new BinaryConverter(spec, '0', '1');
            case 'B' -> new BinaryConverter(spec, digit(), digit());
            case 'r' -> new RawConverter(spec);
            case 'R' -> new RawDoubleConverter(spec);
            case 'D' -> new BcdConverter(spec);
            case 'm' -> new MantissaConverter(spec);
            case 'T' -> new TimeConverter(TimePattern.parse(skip('(') ? until(')') : null, use), now);
            case '/' -> new RegexConverter(spec, new Regex(until('/'), limits));
            case 'l', 'h' -> throw fault("formats have no size modifiers; leave out the '" + letter + "'");
            default -> throw fault("there is no format " + new Bytes("%" + letter) + "; write \\% for a percent sign");
        };
    }

    /** A {@code ]} that comes first is a member of the set. */
    private List<Symbol> charset() {
        int first = next;
        skip('^');
        skip(']');
        until(']');
        return symbols.subList(first, next - 1);
    }

    private char digit() {
        if (next == symbols.size()) {
            throw fault("%B needs two characters, for zero and for one");
        }
        return symbols.get(next++).value();
    }

    private int number(String what, int most) {
        long number = 0;
        while (isNext("0123456789")) {
            number = number * 10 + symbols.get(next++).value() - '0';
            if (number > most) {
                throw fault("the " + what + " may be at most " + most);
            }
        }
        return (int) number;
    }

    private List<Symbol> until(char closing) {
        int first = next;
        while (!skip(closing)) {
            if (next++ == symbols.size()) {
                throw fault("the format lacks its closing '" + closing + "'");
            }
        }
        return symbols.subList(first, next - 1);
    }

    private boolean isNext(String characters) {
        return next < symbols.size()
                && symbols.get(next).kind() == Symbol.Kind.PLAIN
                && characters.indexOf(symbols.get(next).value()) >= 0;
    }

    private boolean skip(char plain) {
        boolean found = next < symbols.size() && symbols.get(next).is(plain);
        next += found ? 1 : 0;
        return found;
    }

    private LoadException fault(String cause) {
        return new LoadException(symbols.get(start).location(), cause);
    }
}
