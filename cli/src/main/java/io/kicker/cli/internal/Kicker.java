package io.kicker.cli.internal;

import io.kicker.cli.internal.bench.BenchCommand;
import io.kicker.cli.internal.client.CallCommand;
import io.kicker.cli.internal.client.GetCommand;
import io.kicker.cli.internal.client.InfoCommand;
import io.kicker.cli.internal.client.ListCommand;
import io.kicker.cli.internal.client.MonitorCommand;
import io.kicker.cli.internal.client.PutCommand;
import io.kicker.cli.internal.client.WhyCommand;
import io.kicker.cli.internal.finder.FindCommand;
import io.kicker.cli.internal.finder.FinderCommand;
import io.kicker.cli.internal.gather.GatherCommand;
import io.kicker.cli.internal.ioc.CheckCommand;
import io.kicker.cli.internal.ioc.IocCommand;
import io.kicker.cli.internal.model.ModelCommand;
import io.kicker.cli.internal.option.Invocation;
import io.kicker.cli.internal.option.KickerCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command: it picks a subcommand, and reports what goes wrong in it. */
@Command(
        name = "kicker",
        description = "An EPICS IOC, client and benchmark suite.",
        footer = {"", "Example:", "  kicker ioc --demo"})
public final class Kicker implements Invocation.Holder, IParameterExceptionHandler, IExecutionExceptionHandler {
    private final Invocation invocation;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show debug logs and stack traces.")
    boolean debug;

    private Kicker(Invocation invocation) {
        this.invocation = invocation;
    }

    private static Map<String, Class<?>> subcommands() {
        var commands = new LinkedHashMap<String, Class<?>>();
        // The IOC
        commands.put("ioc", IocCommand.class);
        commands.put("check", CheckCommand.class);

        // The client
        commands.put("get", GetCommand.class);
        commands.put("put", PutCommand.class);
        commands.put("monitor", MonitorCommand.class);
        commands.put("info", InfoCommand.class);
        commands.put("call", CallCommand.class);
        commands.put("list", ListCommand.class);
        commands.put("why", WhyCommand.class);

        // The services
        commands.put("find", FindCommand.class);
        commands.put("finder", FinderCommand.class);
        commands.put("gather", GatherCommand.class);

        // Models and benchmarks
        commands.put("model", ModelCommand.class);
        commands.put("bench", BenchCommand.class);

        return commands;
    }

    /** Runs a command line, and returns its exit status. */
    public static int run(Invocation invocation, String... args) {
        Optional<IocCommand> plain = args.length > 0 && args[0].equals("ioc")
                ? IocCommand.ofPlain(invocation, List.of(args).subList(1, args.length))
                : Optional.empty();
        int status = plain.isPresent()
                ? new Kicker(invocation).call(plain.get())
                : commandLine(invocation, args).execute(args);
        invocation.out().flush();
        invocation.err().flush();
        return status;
    }

    private int call(IocCommand command) {
        try {
            return command.call();
        } catch (IOException | InterruptedException | ExecutionException | RuntimeException e) {
            return reportFailure("kicker ioc", e);
        }
    }

    /** The parser for these arguments. Without any, it has every command. */
    public static CommandLine commandLine(Invocation invocation, String... args) {
        // No option has these types, and picocli would load all of them at each start.
        System.getProperties().putIfAbsent("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        var root = new Kicker(invocation);
        var line = new CommandLine(root);
        String version = Kicker.class.getPackage().getImplementationVersion();
        line.getCommandSpec().version("kicker " + Objects.requireNonNullElse(version, "(not packaged)"));
        Map<String, Class<?>> commands = subcommands();
        // Inspecting a command takes picocli a while, so only the one that is named is added.
        if (args.length > 0 && (commands.containsKey(args[0]) || args[0].equals("--version"))) {
            commands.keySet().removeIf(name -> !name.equals(args[0]));
        }
        commands.forEach(line::addSubcommand);
        return line.setOut(invocation.out())
                .setErr(invocation.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler(root)
                .setExecutionExceptionHandler(root);
    }

    @Override
    public Invocation invocation() {
        return invocation;
    }

    // These two are not lambdas, which on JDK 17 would keep picocli's classes out of the class-data archive.
    @Override
    public int handleParseException(ParameterException wrong, String[] args) {
        CommandLine command = wrong.getCommandLine();
        PrintWriter err = command.getErr();
        String name = command.getCommandSpec().qualifiedName();
        err.println(name + ": " + wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("Try '" + name + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        return reportFailure(command.getCommandSpec().qualifiedName(), failure);
    }

    private int reportFailure(String command, Exception failure) {
        invocation.out().flush();
        invocation.err().println(command + ": " + explain(failure));
        if (debug) {
            failure.printStackTrace(invocation.err());
        }
        return KickerCommand.FAILED;
    }

    private static String explain(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException
                || failure instanceof ExecutionException
                || (failure instanceof UncheckedIOException
                        && String.valueOf(cause).equals(failure.getMessage()));
        if (wrapper && cause != null) {
            return explain(cause);
        } else if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file";
        } else if (failure instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure + " (--debug shows where)");
    }
}
