package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.protocol.Definition.Statement;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;

/** Fills in the variables and arguments of one call of a protocol. */
final class References {
    private final Definition definition;
    private final ProtocolCall call;
    private final Expansion expansion;
    private int argumentsUsed;

    References(Definition definition, ProtocolCall call, StreamLimits limits) {
        expansion = new Expansion(limits);
        this.definition = definition;
        this.call = call;
    }

    static boolean isArgument(String name) {
        return name.length() == 1 && Character.isDigit(name.charAt(0));
    }

    /** A value that takes the place of a reference, and the space before it. */
    static List<Token> inPlaceOf(Token reference, List<Token> value) {
        var tokens = new ArrayList<>(value);
        if (!tokens.isEmpty()) {
            tokens.set(0, tokens.get(0).withSpace(reference.spaced()));
        }
        return tokens;
    }

    static LoadException undefined(String name, Location location) {
        return new LoadException(location, "there is no variable " + new Bytes(name));
    }

    int argumentsUsed() {
        return argumentsUsed;
    }

    /** The tokens without references, except within their strings. */
    List<Token> resolve(List<Token> tokens) {
        var resolved = new ArrayList<Token>();
        for (Token token : tokens) {
            expansion.add(token.text().length(), token.location());
            if (token.kind() != Token.Kind.REFERENCE) {
                resolved.add(token);
            } else if (isArgument(token.text())) {
                resolved.addAll(inPlaceOf(token, tokensOfArgument(token)));
            } else {
                resolved.addAll(inPlaceOf(token, resolve(variable(token.text(), token.location()))));
            }
        }
        return resolved;
    }

    List<Token> variable(String name, Location location) {
        Statement assignment = definition.variable(name);
        if (assignment == null) {
            throw undefined(name, location);
        }
        expansion.add(assignment.operands(), location);
        return assignment.operands();
    }

    /** The bytes of an argument. Argument 0 is the protocol's name. */
    String argument(String digit, Location location) {
        int index = Integer.parseInt(digit);
        int given = call.arguments().size();
        if (index > given) {
            throw new LoadException(
                    location,
                    definition.name() + " uses $" + index + ", but is called with " + given
                            + (given == 1 ? " argument" : " arguments"));
        }
        argumentsUsed = Math.max(argumentsUsed, index);
        String bytes = index == 0
                ? definition.name().text()
                : Bytes.encode(call.arguments().get(index - 1)).latin1();
        expansion.add(bytes.length(), location);
        return bytes;
    }

    private List<Token> tokensOfArgument(Token reference) {
        String argument = argument(reference.text(), reference.location());
        var tokens = new ArrayList<Token>();
        try {
            var lexer = new Lexer("", argument);
            for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
                if (token.kind() == Token.Kind.REFERENCE) {
                    throw token.fault("it may not refer to a variable");
                }
                tokens.add(new Token(token.kind(), token.text(), token.spaced(), reference.location()));
            }
        } catch (LoadException e) {
            throw reference.fault(
                    "in the argument " + new Bytes(argument) + ": " + e.fault().cause());
        }
        return tokens;
    }
}
