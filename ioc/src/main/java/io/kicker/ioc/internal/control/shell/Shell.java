package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.fault.Missing;
import io.kicker.ioc.internal.control.shell.ScriptScope.OnError;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Inclusions;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.loading.dbfile.Omissions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs scripts and single lines, with iocsh's syntax. One thread uses it at a time. */
public final class Shell {
    private static final String REGISTRATION = "_registerRecordDeviceDriver";

    /** The commands that take an argument for a line, for the name of a script, or for a program. */
    private static final Set<String> INTERPRETERS =
            Set.of("iocshCmd", "iocshRun", "iocshLoad", "afterIocRunning", "doAfterIocInit", "system");

    /**
     * How a shell differs from that of a plain IOC.
     *
     * @param simulating whether unknown commands, and those that would write a file, are skipped
     * @param checking whether only the commands that shape loading are run
     */
    public record Mode(boolean simulating, boolean checking) {}

    private final SortedMap<String, ShellCommand> commands = new TreeMap<>();
    private final Set<String> ofDrivers = new HashSet<>();
    private final Set<String> skipped = new TreeSet<>();
    private Map<String, ShellVariable> variables = Map.of();
    private final Environment environment;
    private final Faults faults;
    private final Mode mode;
    private final PrintWriter err;
    private Omissions omissions;
    private PrintWriter out;
    private ScriptScope scope;
    private boolean serving;
    private Inclusions scripts = new Inclusions("scripts");

    /** A shell with the commands that need no IOC. */
    public Shell(Environment environment, Faults faults, Mode mode, PrintWriter out, PrintWriter err) {
        this.environment = environment;
        this.faults = faults;
        this.mode = mode;
        this.out = out;
        this.err = err;
        omissions = new Omissions(List.of(), faults);
        scope = new ScriptScope(environment.macros());
        new ScriptCommands(this).addCommands();
    }

    /**
     * Adds a command, or replaces the one of its name.
     *
     * @param usage its name and parameters, such as {@code dbpr PV [LEVEL]}. Completion knows PV, FILE and COMMAND.
     */
    public void add(String usage, String summary, ShellCommand.Action action) {
        add(new ShellCommand(usage, summary, action, false));
    }

    /** Adds a command, or replaces the one of its name. */
    public void add(ShellCommand command) {
        commands.put(command.name(), command);
    }

    /** Adds a driver's command. A simulation skips a line of a script in which it is given something unusable. */
    public void addOfDriver(ShellCommand command) {
        add(command);
        ofDrivers.add(command.name());
    }

    /** Adds a command that only changes what is loaded, so that a check of the script runs it too. */
    void addLoading(String usage, String summary, ShellCommand.Action action) {
        add(new ShellCommand(usage, summary, action, true));
    }

    /** Says which unknown commands a script may skip. */
    public void setOmissions(Omissions allowed) {
        omissions = allowed;
    }

    /** Gives {@code var} the integers that it can show and set. */
    public void setVariables(Map<String, ShellVariable> byName) {
        variables = byName;
    }

    @Nullable
    ShellVariable variable(String name) {
        return variables.get(name);
    }

    public Environment environment() {
        return environment;
    }

    /** The names of the commands that a simulation has skipped. */
    public Set<String> skipped() {
        return Collections.unmodifiableSet(skipped);
    }

    Mode mode() {
        return mode;
    }

    SortedMap<String, ShellCommand> commands() {
        return Collections.unmodifiableSortedMap(commands);
    }

    /** Runs a line that was typed, shows any error, and says whether the shell goes on. */
    public boolean execute(String line) {
        scope.setExited(false);
        try {
            interpret(line, false);
        } catch (RuntimeException e) {
            printError(causeOf(e));
        }
        out.flush();
        return !scope.hasExited();
    }

    /** Runs a command whose words may hold anyone's text, and so are never read as a line. Its errors are thrown. */
    public void runWords(List<String> words) throws IOException, InterruptedException {
        if (!words.isEmpty() && INTERPRETERS.contains(words.get(0))) {
            throw new IllegalArgumentException("a driver may not run " + words.get(0));
        }
        try {
            dispatch(new Statement(words, null, null, false));
        } finally {
            out.flush();
        }
    }

    /** Runs a script, whose lines also see the given macros. Its errors go to the faults. */
    public void runScript(Path file, String macros) {
        nested(macros, () -> {
            int number = 0;
            try (LineReader lines = LineReader.open(file, environment.settings())) {
                for (String line = lines.readLine(); line != null; line = scope.hasExited() ? null : lines.readLine()) {
                    number = lines.number();
                    runLine(line, new Location(file.toString(), number, 0));
                }
            } catch (IOException e) {
                var location = new Location(file.toString(), number == 0 ? 0 : number + 1, 0);
                survive(() -> faults.error(location, "cannot be read: " + LineReader.reason(e)));
            }
        });
        out.flush();
    }

    /** Runs one line on behalf of a command. */
    void runLine(String line, String macros) {
        nested(macros, () -> interpret(line, false));
    }

    /** Runs a line that was put off until the IOC had started. Its errors are shown, and end nothing. */
    void runLater(String line) {
        survive(() -> runLine(line, ""));
    }

    private void nested(String macros, Runnable work) {
        ScriptScope outer = scope;
        if (!outer.isScript()) {
            scripts = new Inclusions("scripts");
        }
        scripts.admit(outer.depth(), environment.settings());
        scope = outer.inner(macros);
        try {
            work.run();
        } finally {
            scope = outer;
        }
    }

    private void runLine(String line, Location location) {
        survive(() -> {
            try {
                faults.within(location, () -> interpret(line, !mode.checking()));
            } catch (ChannelException e) {
                // A PV that is missing or refuses a value is no reason to stop a running IOC.
                if (mode.checking()) {
                    faults.warning(location, causeOf(e));
                } else {
                    printError(location + ": " + causeOf(e));
                }
            } catch (MissingException e) {
                omissions.report(e, location);
            } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
                faults.error(location, causeOf(e));
            }
        });
    }

    /** Does a step of a script, whose error is only shown if the script has asked for that or the IOC is serving. */
    private void survive(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            if (!serving && !(scope.onError() == OnError.CONTINUE && e instanceof LoadException)) {
                throw e;
            }
            printError(causeOf(e));
            if (scope.onError() == OnError.BREAK) {
                exit();
            }
        }
    }

    private void interpret(String written, boolean echo) {
        String name = Statement.firstWord(written);
        // Before its macros are expanded, since those of a site's own command are often undefined here.
        if (isCommandName(name) && skips(name)) {
            if (echo) {
                out.println(written);
                out.flush();
            }
        } else if (mode.simulating() && scope.isScript() && ofDrivers.contains(name)) {
            runOrSkip(name, written, echo);
        } else {
            expandAndRun(name, written, echo);
        }
    }

    /** What a driver's command lacks here, such as a macro for its instrument's address, a simulation can do without. */
    private void runOrSkip(String name, String written, boolean echo) {
        try {
            expandAndRun(name, written, echo);
        } catch (IllegalArgumentException e) {
            printError("warning: " + name + " is skipped: " + causeOf(e));
            skipped.add(name);
        }
    }

    private void expandAndRun(String name, String written, boolean echo) {
        String line = name.startsWith("#") ? written : scope.macros().expand(written, environment.settings());
        String start = line.strip();
        if (echo && !start.isEmpty() && !start.startsWith("#-")) {
            out.println(line);
            out.flush();
        }
        if (!start.isEmpty() && !start.startsWith("#")) {
            try {
                perform(Statement.parse(start));
            } catch (IOException e) {
                throw new UncheckedIOException(LineReader.reason(e), e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted", e);
            }
        }
    }

    /** Whether a command is unknown and its line is to be skipped. One that is unknown and may not be is an error. */
    private boolean skips(String name) {
        if (find(name) != null) {
            return false;
        }
        var missing = new Missing(Missing.Kind.COMMAND, name);
        if (mode.simulating()) {
            skipped.add(name);
        } else if (scope.isScript() && omissions.allows(missing)) {
            omissions.count(missing);
        } else {
            throw unknown(name);
        }
        return true;
    }

    private void perform(Statement statement) throws IOException, InterruptedException {
        if (!statement.words().isEmpty() && skips(statement.words().get(0))) {
            return;
        }
        if (statement.output() == null || mode.checking()) {
            dispatch(statement);
        } else if (mode.simulating() && !statement.words().isEmpty() && scope.isScript()) {
            // The files that a facility's script writes, such as its list of PVs, are in use there.
            skipped.add(statement.words().get(0) + " > " + statement.output());
        } else {
            PrintWriter console = out;
            out = redirect(statement.output(), statement.appends());
            try {
                dispatch(statement);
                if (out.checkError()) {
                    throw new IOException("cannot write " + statement.output());
                }
            } finally {
                out.close();
                out = console;
            }
        }
    }

    private PrintWriter redirect(String file, boolean append) throws IOException {
        var existing = append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
        try {
            return new PrintWriter(
                    Files.newBufferedWriter(environment.resolve(file), StandardOpenOption.CREATE, existing));
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + LineReader.reason(e), e);
        }
    }

    private void dispatch(Statement statement) throws IOException, InterruptedException {
        List<String> words = statement.words();
        if (words.isEmpty()) {
            if (statement.input() != null) {
                runScript(environment.resolve(statement.input()), "");
            }
            return;
        }
        String name = words.get(0);
        ShellCommand command = find(name);
        if (command == null) {
            throw unknown(name);
        } else if (command.shapesLoading() || !mode.checking()) {
            command.action().run(new CommandCall(command, words.subList(1, words.size()), out));
        }
    }

    private @Nullable ShellCommand find(String name) {
        return commands.get(name.endsWith(REGISTRATION) ? "registerAllRecordDeviceDrivers" : name);
    }

    private IllegalArgumentException unknown(String name) {
        String complaint = "there is no command " + name;
        for (String known : commands.keySet()) {
            if (known.equalsIgnoreCase(name)) {
                return new IllegalArgumentException(complaint + "; did you mean " + known + "?");
            }
        }
        return scope.isScript()
                ? new MissingException(Missing.Kind.COMMAND, name, complaint)
                : new IllegalArgumentException(complaint + "; try help");
    }

    /** Ends the present script, or the shell if there is none. */
    void exit() {
        scope.setExited(true);
    }

    ScriptScope scope() {
        return scope;
    }

    /** Runs a command that loads records. In a script that goes on after errors, so does the load. */
    void load(ShellCommand.Action action, CommandCall call) throws IOException, InterruptedException {
        faults.tolerate(scope.onError() == OnError.CONTINUE);
        try {
            action.run(call);
        } finally {
            faults.tolerate(false);
        }
    }

    /** Starts the IOC. No script goes on if that fails, since there is nothing to go on with. */
    void start(LoadCommands.Lifecycle ioc) throws IOException {
        try {
            ioc.run();
        } catch (IOException | RuntimeException e) {
            scope.breakAllOnError();
            throw e;
        }
    }

    /** From now on, no error in a script ends the IOC. */
    void serving() {
        serving = true;
    }

    /** Prints an error or a warning. */
    void printError(String message) {
        out.flush();
        err.println(message);
        err.flush();
    }

    private static boolean isCommandName(String word) {
        return !word.isEmpty() && word.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
    }

    private static String causeOf(RuntimeException e) {
        return e.getMessage() == null ? e.toString() : e.getMessage();
    }
}
