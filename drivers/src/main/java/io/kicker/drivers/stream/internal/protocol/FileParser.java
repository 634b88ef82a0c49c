package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.protocol.Definition.Block;
import io.kicker.drivers.stream.internal.protocol.Definition.Scope;
import io.kicker.drivers.stream.internal.protocol.Definition.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a file's protocols, handlers and variables. */
final class FileParser {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:(?<reference>\\$" + Lexer.NAME + ")|.)", Pattern.DOTALL);

    private final Lexer lexer;
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Scope globals = new Scope();
    private final Expansion expansion;
    private Token next;

    /** The globals as the last protocol saw them, unless they have changed since. */
    private @Nullable Scope snapshot;

    FileParser(Lexer lexer, StreamLimits limits) {
        expansion = new Expansion(limits);
        this.lexer = lexer;
        next = lexer.next();
    }

    Map<String, Definition> definitions() {
        while (skipSemicolons().kind() != Token.Kind.END) {
            Token name = name();
            if (next.is("{") && !isHandler(name)) {
                protocol(name);
            } else if (declaration(name, globals)) {
                snapshot = null;
            } else {
                throw next.fault("expected '=' or '{' after " + name + ", but found " + next);
            }
        }
        return Collections.unmodifiableMap(definitions);
    }

    private void protocol(Token name) {
        Definition earlier = definitions.get(name.text());
        if (earlier != null) {
            throw name.fault("the protocol " + name + " is already defined in line "
                    + earlier.name().location().line());
        } else if (snapshot == null) {
            expansion.add(globals.variables().size() + globals.handlers().size(), name.location());
            snapshot = globals.copy();
        }
        var locals = new Scope();
        Scope before = snapshot;
        List<Statement> statements = body(name, locals);
        definitions.put(name.text(), new Definition(name, statements, before, locals.copy()));
    }

    /** Reads a handler or an assignment into the scope, if that is what follows the name. */
    private boolean declaration(Token name, Scope scope) {
        if (isHandler(name)) {
            if (!next.is("{")) {
                throw next.fault("expected '{' after " + name + ", but found " + next);
            }
            scope.handlers().put(name.text(), new Block(name, body(name, null)));
        } else if (next.is("=")) {
            take();
            scope.variables().put(name.text(), new Statement(name, resolve(operands(name), scope)));
        } else {
            return false;
        }
        return true;
    }

    /** Reads from one brace to the other. A handler has no scope of its own. */
    private List<Statement> body(Token owner, @Nullable Scope scope) {
        take();
        var statements = new ArrayList<Statement>();
        while (!skipSemicolons().is("}")) {
            if (next.kind() == Token.Kind.END) {
                throw owner.fault(owner + " lacks its closing '}'");
            }
            Token name = name();
            if (scope == null && (isHandler(name) || next.is("="))) {
                throw name.fault("a handler can hold neither variables nor other handlers");
            } else if (next.is("{") && !isHandler(name)) {
                throw name.fault(name + " starts inside " + owner + "; is a '}' missing?");
            } else if (scope == null || !declaration(name, scope)) {
                command(name, statements);
            }
        }
        take();
        return List.copyOf(statements);
    }

    private void command(Token name, List<Statement> statements) {
        List<Token> operands = operands(name);
        Definition included = operands.isEmpty() ? definitions.get(name.text()) : null;
        if (included == null) {
            statements.add(new Statement(name, operands));
        } else {
            expansion.add(included.statements().size(), name.location());
            statements.addAll(included.statements());
        }
    }

    private List<Token> operands(Token owner) {
        var operands = new ArrayList<Token>();
        while (!next.is(";") && !next.is("}")) {
            if (next.kind() == Token.Kind.END || next.is("{") || next.is("=")) {
                throw owner.fault(owner + " lacks its ';' before " + next + " in line "
                        + next.location().line());
            }
            operands.add(take());
        }
        return List.copyOf(operands);
    }

    /** Fills in the variables that a value refers to, as they are now. Arguments have to wait for the call. */
    private List<Token> resolve(List<Token> value, Scope scope) {
        var resolved = new ArrayList<Token>();
        for (Token token : value) {
            if (token.kind() == Token.Kind.STRING) {
                resolved.add(new Token(token.kind(), resolveInString(token, scope), token.spaced(), token.location()));
            } else if (token.kind() == Token.Kind.REFERENCE && !References.isArgument(token.text())) {
                resolved.addAll(References.inPlaceOf(token, valueOf(token.text(), token, scope)));
            } else {
                resolved.add(token);
            }
        }
        return List.copyOf(resolved);
    }

    private String resolveInString(Token string, Scope scope) {
        var text = new StringBuilder();
        Matcher escape = ESCAPE.matcher(string.text());
        while (escape.find()) {
            String name = escape.group("reference") == null ? null : Lexer.nameIn(escape, string.location());
            if (name != null && !References.isArgument(name)) {
                escape.appendReplacement(text, Matcher.quoteReplacement(Token.spell(valueOf(name, string, scope))));
            }
        }
        return escape.appendTail(text).toString();
    }

    private List<Token> valueOf(String name, Token use, Scope scope) {
        Statement assignment =
                scope.variables().getOrDefault(name, globals.variables().get(name));
        if (assignment == null) {
            throw References.undefined(name, use.location());
        }
        expansion.add(assignment.operands(), use.location());
        return assignment.operands();
    }

    private Token name() {
        char first = next.kind() == Token.Kind.WORD ? next.text().charAt(0) : ' ';
        if (first != '@' && (first < 'a' || first > 'z')) {
            throw next.fault("expected a name that starts with a letter, but found " + next);
        }
        return take();
    }

    private static boolean isHandler(Token name) {
        return name.text().startsWith("@");
    }

    private Token skipSemicolons() {
        while (next.is(";")) {
            take();
        }
        return next;
    }

    private Token take() {
        Token taken = next;
        next = lexer.next();
        return taken;
    }
}
