package io.kicker.ioc.device;

import java.io.IOException;
import java.util.List;

/**
 * One use of a shell command. As in iocsh, an argument that is left out is empty or zero, and extra ones are ignored.
 * Only Kicker implements this, and may add methods.
 */
public interface ShellCall {
    /**
     * What a command does, on the shell's thread. An {@link IllegalArgumentException} or {@link IOException} stops a
     * script. A {@link io.kicker.channel.ChannelException} is shown, and the script goes on.
     */
    @FunctionalInterface
    interface Action {
        void run(ShellCall call) throws IOException, InterruptedException;
    }

    /** The command's name. */
    String name();

    List<String> arguments();

    String text(int index);

    /** An argument that must be there, though it may be empty. */
    String required(int index);

    int integer(int index);

    double real(int index);

    /** Prints a line of the result. */
    void print(String line);
}
