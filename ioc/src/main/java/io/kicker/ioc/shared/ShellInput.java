package io.kicker.ioc.shared;

import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Lines for the shell from a stream, which are read as those of a script are, and with the same limit. */
public final class ShellInput {
    private final LineReader lines;

    public ShellInput(InputStream in) {
        lines = new LineReader(in, Settings.ofProcess());
    }

    /** The next line without its ending, or null after the last. */
    public @Nullable String readLine() throws IOException {
        return lines.readLine();
    }
}
