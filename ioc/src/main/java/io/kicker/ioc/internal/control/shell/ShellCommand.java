package io.kicker.ioc.internal.control.shell;

import java.io.IOException;

/** A command of the shell, as {@link Shell#add} and {@link Shell#addLoading} describe it. */
public record ShellCommand(String usage, String summary, Action action, boolean shapesLoading) {
    /** What a command does. It fails by throwing an exception whose message is the cause. */
    public interface Action {
        void run(CommandCall call) throws IOException, InterruptedException;
    }

    String name() {
        return usage.split(" ", 2)[0];
    }
}
