package io.kicker.cli.internal.option;

import io.kicker.pvdata.PvJson;
import io.kicker.text.Columns;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A command that returns its exit status. An exception that it throws is printed as its message alone, and gives
 * {@link #FAILED}.
 */
public abstract class KickerCommand implements Callable<Integer> {
    public static final int DONE = 0;
    public static final int FAILED = 1;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    protected CommandSpec spec;

    private @Nullable Invocation unparsed;

    /** For a command that has read its own arguments, and so has no {@link #spec}. */
    protected final void setInvocation(Invocation invocation) {
        unparsed = invocation;
    }

    protected final Invocation invocation() {
        return unparsed == null ? Invocation.of(spec) : unparsed;
    }

    /** To be thrown for a wrong use of the command, which gives exit status 2. */
    protected final ParameterException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** For results. */
    protected final PrintWriter out() {
        return invocation().out();
    }

    /** For messages. */
    protected final PrintWriter err() {
        return invocation().err();
    }

    protected final void print(String line) {
        out().println(line);
    }

    protected final void printJson(Object report) {
        print(PvJson.write(report));
    }

    protected final void printTable(List<List<String>> rows) {
        Columns.align(rows).forEach(this::print);
    }

    /** Prints a message after the command's name. */
    protected final void warn(String message) {
        err().println(spec.qualifiedName() + ": " + message);
    }

    /** Runs a step in which an {@link IllegalArgumentException} is a fault in the command's arguments. */
    protected final <T> T asUsage(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw wrongUsage(String.valueOf(e.getMessage()));
        }
    }
}
