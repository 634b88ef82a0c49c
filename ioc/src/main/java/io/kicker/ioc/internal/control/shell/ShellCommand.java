package io.kicker.ioc.internal.control.shell;

import java.io.IOException;

/**
 * A command of the shell.
 *
 * @param parameters as help shows them, such as {@code PV [LEVEL]}. Completion knows PV, FILE and COMMAND.
 * @param shapesLoading whether it only changes what is loaded, so that a check of the script runs it too
 */
public record ShellCommand(String name, String parameters, String summary, Action action, boolean shapesLoading) {
    /** What a command does. It fails by throwing an exception whose message is the cause. */
    public interface Action {
        void run(CommandCall call) throws IOException, InterruptedException;
    }

    public ShellCommand(String name, String parameters, String summary, Action action) {
        this(name, parameters, summary, action, false);
    }

    String usage() {
        return (name + " " + parameters).strip();
    }
}
