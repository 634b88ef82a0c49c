package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;

/** A part that carries no value. */
public sealed interface FixedPart extends Part
        permits FixedPart.Literal, FixedPart.AnyByte, FixedPart.Whitespace, ChecksumFormat, Substitution {
    /** Adds this part to the message so far. */
    void print(StringBuilder out);

    /** Passes over this part, or else stops at the byte that differs. */
    boolean match(Input in);

    /**
     * What would have matched at the input's position.
     *
     * @param matched how many bytes of this part did
     */
    String expected(Input in, int matched);

    /** Compiles a string in which {@code %} is an ordinary character. */
    static List<FixedPart> parse(List<Symbol> symbols, Direction direction) {
        var parts = new ArrayList<FixedPart>();
        for (int start = 0, end = 0; start < symbols.size(); start = end) {
            Symbol first = symbols.get(start);
            while (end < symbols.size() && !isWildcard(symbols.get(end))) {
                end++;
            }
            if (end > start) {
                parts.add(new Literal(new Bytes(Symbol.text(symbols.subList(start, end))), first.location()));
                continue;
            }
            end++;
            if (direction == Direction.IN) {
                parts.add(first.value() == '_' ? new Whitespace(first.location()) : new AnyByte(first.location()));
            } else if (first.value() == '_') {
                parts.add(new Literal(new Bytes(" "), first.location()));
            }
        }
        return List.copyOf(parts);
    }

    /** Whether it is {@code \_} or {@code \?}. */
    static boolean isWildcard(Symbol symbol) {
        return symbol.isEscaped('_') || symbol.isEscaped('?');
    }

    static void printAll(List<FixedPart> parts, StringBuilder out) {
        parts.forEach(part -> part.print(out));
    }

    /** Passes over all of the parts, or over none. Here, {@code \?} does not match the end. */
    static boolean matchAll(List<FixedPart> parts, Input in) {
        int start = in.position();
        for (FixedPart part : parts) {
            if ((part instanceof AnyByte && in.remaining() == 0) || !part.match(in)) {
                in.moveTo(start);
                return false;
            }
        }
        return true;
    }

    /** Bytes that stand for themselves. */
    record Literal(Bytes bytes, Location location) implements FixedPart {
        @Override
        public void print(StringBuilder out) {
            out.append(bytes.latin1());
        }

        @Override
        public boolean match(Input in) {
            for (int i = 0; i < bytes.length(); i++) {
                if (!in.skip(bytes.latin1().charAt(i), Integer.MAX_VALUE)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public String expected(Input in, int matched) {
            return new Bytes(bytes.latin1().substring(matched)).toString();
        }
    }

    /** {@code \?} in input: any byte, or the end. */
    record AnyByte(Location location) implements FixedPart {
        @Override
        public void print(StringBuilder out) {
            // A space ends the value before it, but would be lost in white space.
            out.append(!out.isEmpty() && Input.isSpace(out.charAt(out.length() - 1)) ? '?' : ' ');
        }

        @Override
        public boolean match(Input in) {
            in.moveTo(in.endOf(1));
            return true;
        }

        @Override
        public String expected(Input in, int matched) {
            return "any byte";
        }
    }

    /** {@code \_} in input: any amount of white space, or none. */
    record Whitespace(Location location) implements FixedPart {
        @Override
        public void print(StringBuilder out) {
            out.append(' ');
        }

        @Override
        public boolean match(Input in) {
            in.skipSpace();
            return true;
        }

        @Override
        public String expected(Input in, int matched) {
            return "white space";
        }
    }
}
