package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.time.TimeFormat;
import io.kicker.pvdata.TimeStamps;
import io.kicker.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The commands that steer a script and its environment, and need no IOC. */
final class ScriptCommands {
    /** These size, register or start things in Base that Kicker sees to by itself. */
    private static final List<String> IGNORED = List.of(
            "registerAllRecordDeviceDrivers",
            "callbackSetQueueSize",
            "callbackParallelThreads",
            "scanOnceSetQueueSize",
            "dbPvdTableSize",
            "errlogInit",
            "errlogInit2",
            "installLastResortEventProvider",
            "startPVAServer",
            "eltc",
            "setIocLogDisable",
            "iocLogPrefix");

    private final Shell shell;
    private final Environment environment;

    ScriptCommands(Shell shell) {
        this.shell = shell;
        environment = shell.environment();
    }

    void addCommands() {
        shell.add("help [COMMAND]...", "Lists the commands, or explains those that match.", this::help);
        shell.addLoading("exit", "Ends the script. When typed, ends the IOC.", call -> shell.exit());
        shell.add("on error continue|break", "Says whether the script goes on after an error.", this::on);
        shell.addLoading(
                "iocshLoad FILE [MACROS]",
                "Runs a script.",
                call -> shell.runScript(environment.resolve(call.required(0)), call.text(1)));
        shell.addLoading(
                "iocshRun LINE [MACROS]", "Runs a line.", call -> shell.runLine(call.required(0), call.text(1)));
        shell.addLoading("iocshCmd LINE", "Runs a line.", call -> shell.runLine(call.required(0), ""));
        shell.addLoading("cd FILE", "Changes the directory that names of files start from.", this::cd);
        shell.add(
                "pwd",
                "Shows that directory.",
                call -> call.print(environment.directory().toAbsolutePath().toString()));
        shell.addLoading("epicsEnvSet NAME VALUE", "Sets an environment variable.", this::set);
        shell.addLoading("epicsEnvUnset NAME", "Removes an environment variable.", this::unset);
        shell.add("epicsEnvShow [GLOB]", "Shows environment variables.", call -> show(call, call.text(0)));
        shell.add("epicsParamShow", "Shows the EPICS_* variables that are set.", call -> show(call, "EPICS_*"));
        shell.add("epicsPrtEnvParams", "The same as epicsParamShow.", call -> show(call, "EPICS_*"));
        shell.add(
                "echo TEXT",
                "Prints text, which may hold C's escapes.",
                call -> call.print(CEscapes.resolve(call.text(0))));
        shell.add("errlog TEXT", "Prints text among the errors.", call -> shell.printError(call.text(0)));
        shell.add("date [FORMAT]", "Shows the date and time, in a format of strftime.", ScriptCommands::date);
        // A simulation skips it, since a facility's programs act on the real equipment.
        if (!shell.mode().simulating()) {
            shell.add("system LINE", "Has /bin/sh run a line, with the IOC's directory and environment.", this::system);
        }
        shell.add("epicsThreadSleep SECONDS", "Waits.", ScriptCommands::sleep);
        shell.add(
                "var NAME [VALUE]",
                "Shows or sets a driver's variable. Others have no effect, and asCheckClientIP is always 1.",
                this::variable);
        shell.add(
                "iocLogInit",
                "Has no effect in a simulation, or without kicker-services.",
                call -> shell.printError("warning: Kicker logs to standard error, not to a log server"));
        for (String name : IGNORED) {
            shell.add(name, "Is accepted, but not needed.", call -> {});
        }
    }

    private void help(CommandCall call) {
        if (call.arguments().isEmpty()) {
            ShellTable.print(shell.commands().keySet(), call.out());
            call.print("\nType 'help COMMAND', or a pattern such as 'help db*', for more.");
        }
        for (String pattern : call.arguments()) {
            List<ShellCommand> matching = shell.commands().values().stream()
                    .filter(command -> Glob.matches(pattern, command.name()))
                    .toList();
            if (matching.isEmpty()) {
                throw new IllegalArgumentException("no command matches " + pattern);
            }
            matching.forEach(command -> call.print(command.usage() + "\n    " + command.summary()));
        }
    }

    private void variable(CommandCall call) {
        ShellVariable value = shell.variable(call.text(0));
        if (value != null && call.text(1).isEmpty()) {
            call.print(
                    value.type() + " " + call.text(0) + " = " + value.getter().get());
        } else if (value != null) {
            value.setter().accept(call);
        } else if (!call.text(0).equals("asCheckClientIP")) {
            shell.printError("warning: var " + call.text(0) + " has no effect in Kicker");
        } else if (call.text(1).isEmpty()) {
            call.print("int asCheckClientIP = 1");
        } else if (call.integer(1) == 0) {
            shell.printError("warning: Kicker always judges a host by its address, as if asCheckClientIP were 1");
        }
    }

    private void on(CommandCall call) {
        switch (call.text(0) + " " + call.text(1)) {
            case "error continue", "error wait" -> shell.scope().setOnError(ScriptScope.OnError.CONTINUE);
            case "error break", "error halt" -> shell.scope().setOnError(ScriptScope.OnError.BREAK);
            default ->
                throw new IllegalArgumentException("usage: " + call.command().usage());
        }
    }

    private void cd(CommandCall call) throws IOException {
        Path directory = environment.resolve(call.required(0));
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException("there is no directory " + directory);
        }
        environment.changeDirectory(directory.toRealPath());
        environment.set("PWD", environment.directory().toString());
    }

    private void set(CommandCall call) {
        environment.set(call.required(0), call.required(1));
        shell.scope().uncover(call.required(0));
    }

    private void unset(CommandCall call) {
        environment.unset(call.required(0));
        shell.scope().uncover(call.required(0));
    }

    private void show(CommandCall call, String pattern) {
        environment.variables().forEach((name, value) -> {
            if (pattern.isEmpty() || Glob.matches(pattern, name)) {
                call.print(name + "=" + value);
            }
        });
    }

    private static void date(CommandCall call) {
        String format = call.text(0).isEmpty() ? "%Y/%m/%d %H:%M:%S.%06f" : call.text(0);
        call.print(TimeFormat.format(format, TimeStamps.toNanos(Instant.now()), ZoneId.systemDefault()));
    }

    /** As in Base, the program has the process's own streams, and its failure does not stop a script. */
    private void system(CommandCall call) throws IOException, InterruptedException {
        var program = new ProcessBuilder("/bin/sh", "-c", call.required(0)).inheritIO();
        program.directory(environment.directory().toAbsolutePath().toFile());
        program.environment().clear();
        program.environment().putAll(environment.variables());
        call.out().flush();
        int status = program.start().waitFor();
        if (status != 0) {
            shell.printError("warning: " + call.text(0) + " ended with status " + status);
        }
    }

    private static void sleep(CommandCall call) throws InterruptedException {
        call.out().flush();
        TimeUnit.NANOSECONDS.sleep((long) (call.real(0) * 1e9));
    }
}
