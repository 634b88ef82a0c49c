package io.kicker.system.compatibility;

import static java.util.stream.Collectors.joining;

import io.kicker.cli.internal.Kicker;
import io.kicker.cli.internal.option.Invocation;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command with its parameters and flags, as text. */
final class CommandListing {
    private CommandListing() {}

    static List<String> lines() {
        var lines = new ArrayList<String>();
        var nowhere = new PrintWriter(Writer.nullWriter());
        add(
                Kicker.commandLine(new Invocation(Map.of(), InputStream.nullInputStream(), nowhere, nowhere, false)),
                lines);
        return lines;
    }

    private static void add(CommandLine line, List<String> lines) {
        CommandSpec command = line.getCommandSpec();
        lines.add("");
        lines.add(command.qualifiedName()
                + command.positionalParameters().stream()
                        .map(parameter -> " " + value(parameter))
                        .collect(joining()));
        command.options().stream()
                .filter(option -> !option.inherited())
                .map(CommandListing::option)
                .sorted()
                .forEach(option -> lines.add("    " + option));
        line.getSubcommands().values().forEach(subcommand -> add(subcommand, lines));
    }

    private static String option(OptionSpec option) {
        return String.join(", ", option.names())
                + (option.arity().max() == 0 ? "" : " " + value(option))
                + (option.required() ? " (required)" : "");
    }

    private static String value(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        String label = type.isEnum()
                ? Stream.of(type.getEnumConstants())
                        .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                        .collect(joining("|"))
                : argument.paramLabel();
        return (argument.arity().min() == 0 ? "[" + label + "]" : label) + (argument.isMultiValue() ? "..." : "");
    }
}
