package io.kicker.cli.internal.finder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.services.finder.shared.FinderStore;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Adds a user to a users file. */
@Command(
        name = "add-user",
        description = "Let a user write over HTTP, or change one. The password comes from a prompt or standard input.",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  kicker finder add-user recceiver --role channel --group cf-update --users users.json"
        })
final class AddUserCommand extends KickerCommand {
    private static final int MAX_PASSWORD_BYTES = 1024;

    @Parameters(paramLabel = "NAME", description = "The user's name.")
    String name = "";

    @Option(
            names = "--role",
            paramLabel = "admin|channel|property|tag",
            required = true,
            description = "What they may write. Each role includes those after it.")
    Role role = Role.TAG;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "An owner whose entries they may write, besides their own.")
    List<String> groups = new ArrayList<>();

    @Option(
            names = "--users",
            paramLabel = "FILE",
            required = true,
            description = "The file, which is made if need be.")
    Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        Console console = invocation().terminal() ? System.console() : null;
        String password = console == null ? firstLineOfInput() : prompt(console);
        boolean replaced = FinderStore.addUser(file, new User(name, role, groups), password);
        err().println((replaced ? "changed " : "added ") + name + " in " + file);
        return DONE;
    }

    private String prompt(Console console) throws IOException {
        char[] password = console.readPassword("Password for %s: ", name);
        if (password == null || !Arrays.equals(password, console.readPassword("Again: "))) {
            throw new IOException("the passwords differ; nothing was changed");
        }
        return new String(password);
    }

    private String firstLineOfInput() throws IOException {
        byte[] line = new byte[MAX_PASSWORD_BYTES];
        int length = 0;
        for (int next; (next = invocation().in().read()) >= 0 && next != '\n' && next != '\r'; ) {
            if (length == line.length) {
                throw new IOException("a password has at most " + MAX_PASSWORD_BYTES + " bytes");
            }
            line[length++] = (byte) next;
        }
        return new String(line, 0, length, UTF_8);
    }
}
