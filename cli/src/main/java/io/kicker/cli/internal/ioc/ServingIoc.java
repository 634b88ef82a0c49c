package io.kicker.cli.internal.ioc;

import io.kicker.cli.internal.option.Invocation;
import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.ioc.IocShell;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.shared.ShellInput;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The time for which {@code kicker ioc} serves. The shell can end it, and so can a record. */
final class ServingIoc {
    /** Lets the reply to the put that asked for the end get out first. */
    private static final int GRACE_MILLIS = 200;

    private final CompletableFuture<Integer> status = new CompletableFuture<>();

    /** softIoc's subroutine {@code exit}. */
    int exit(RoutineCall call) {
        boolean success = call.getDouble("VAL") == 0 && call.getDouble("A") == 0;
        end(success ? KickerCommand.DONE : KickerCommand.FAILED);
        return 0;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it is the same future
    void end(int exitStatus) {
        status.completeOnTimeout(exitStatus, GRACE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Feeds a shell from standard input. That has its own thread, since a read cannot be called off.
     *
     * @param outlastsInput whether serving goes on after the end of an input that is no terminal
     */
    Thread readCommands(Supplier<IocShell> shell, Invocation invocation, boolean outlastsInput) {
        var reader = new Thread(
                () -> {
                    try {
                        if (invocation.terminal()) {
                            TerminalConsole.run(shell.get(), invocation.environment());
                        } else if (feed(shell, new ShellInput(invocation.in())) && outlastsInput) {
                            return;
                        }
                        status.complete(KickerCommand.DONE);
                    } catch (IOException | RuntimeException | Error e) {
                        status.completeExceptionally(e);
                    }
                },
                "kicker-shell");
        reader.setDaemon(true);
        reader.start();
        return reader;
    }

    /** Says whether the input ran out, which it has not after {@code exit}. */
    private static boolean feed(Supplier<IocShell> shell, ShellInput lines) throws IOException {
        String line = lines.readLine();
        while (line != null && shell.get().execute(line)) {
            line = lines.readLine();
        }
        return line == null;
    }

    /** Waits for the end, and gives the exit status. */
    int await() throws InterruptedException, ExecutionException {
        return status.get();
    }
}
