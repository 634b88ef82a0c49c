package io.kicker.cli.internal.option;

import java.util.concurrent.Callable;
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
    private CommandSpec spec;

    protected final Invocation invocation() {
        return Invocation.of(spec);
    }

    /** How messages start, such as {@code kicker get}. */
    protected final String commandName() {
        return spec.qualifiedName();
    }

    /** To be thrown for a wrong use of the command, which gives exit status 2. */
    protected final ParameterException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
