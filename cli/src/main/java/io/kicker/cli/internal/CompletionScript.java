package io.kicker.cli.internal;

import io.kicker.cli.internal.option.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh to the file that it is given. The build runs it. */
public final class CompletionScript {
    private CompletionScript() {}

    public static void main(String[] args) throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        var unused = new Invocation(Map.of(), InputStream.nullInputStream(), nowhere, nowhere, false);
        Files.writeString(Path.of(args[0]), AutoComplete.bash("kicker", Kicker.commandLine(unused)));
    }
}
