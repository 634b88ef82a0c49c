package io.kicker.models.internal.parts;

import io.kicker.ioc.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads link files and measurements, from users and from the class path. */
public final class ModelFiles {
    private static final int MAX_BYTES = 4 << 20;

    private ModelFiles() {}

    /** A file that cannot be read, or is too large, is an {@link IllegalArgumentException}. */
    public static String read(Path file) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + ": there is no such file");
        }
        try {
            return TextFile.of(file).read(MAX_BYTES);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + (e instanceof IOException ? e : e.getMessage()), e);
        }
    }

    /** A resource beside a class. */
    public static Optional<String> beside(Class<?> neighbour, String name) {
        try (InputStream in = neighbour.getResourceAsStream(name)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(TextFile.of(name, in).read(MAX_BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name, e);
        }
    }
}
