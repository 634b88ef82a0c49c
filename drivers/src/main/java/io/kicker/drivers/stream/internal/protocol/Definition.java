package io.kicker.drivers.stream.internal.protocol;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A protocol as the file defines it. Its commands are still tokens, since their meaning depends on the arguments.
 *
 * @param statements with those of included protocols in their place
 * @param globals what the file had set before it
 * @param locals what it sets itself, which holds for all its commands wherever they stand
 */
record Definition(Token name, List<Statement> statements, Scope globals, Scope locals) {
    /** A command and what follows it. */
    record Statement(Token command, List<Token> operands) {}

    /** A handler's name and commands. */
    record Block(Token name, List<Statement> statements) {}

    /** Variables and handlers, by their names. A variable's value refers only to arguments, not to other variables. */
    record Scope(Map<String, Statement> variables, Map<String, Block> handlers) {
        Scope() {
            this(new HashMap<>(), new HashMap<>());
        }

        Scope copy() {
            return new Scope(Map.copyOf(variables), Map.copyOf(handlers));
        }
    }

    /** The assignment that is in force, if any. */
    @Nullable
    Statement variable(String name) {
        return locals.variables().getOrDefault(name, globals.variables().get(name));
    }
}
