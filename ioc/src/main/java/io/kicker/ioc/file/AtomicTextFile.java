package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** Replaces a UTF-8 file whole or not at all, keeping its permissions. A pipe or a device is simply written to. */
public final class AtomicTextFile {
    /** Writes the new content. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private AtomicTextFile() {}

    public static void replace(Path file, Content content) throws IOException {
        replace(file, false, content);
    }

    /** A new file can be read only by its owner, and an old one keeps its owner. */
    public static void replacePrivate(Path file, Content content) throws IOException {
        replace(file, true, content);
    }

    private static void replace(Path file, boolean secret, Content content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            try (Writer pipe = Files.newBufferedWriter(file)) {
                content.writeTo(pipe);
            }
            return;
        }
        try {
            AtomicFile.replace(
                    file, name -> ".kicker-" + UUID.randomUUID(), (draft, old) -> grant(draft, old, secret), bytes -> {
                        var out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8.newEncoder()));
                        content.writeTo(out);
                        out.flush();
                    });
        } catch (NoSuchFileException e) {
            throw new IOException(file + ": its folder does not exist", e);
        }
    }

    private static void grant(PosixFileAttributeView draft, Path file, boolean secret) throws IOException {
        if (Files.exists(file)) {
            var old = Files.readAttributes(file, PosixFileAttributes.class);
            draft.setPermissions(old.permissions());
            if (secret) {
                // Otherwise an edit by root would shut the IOC's account out of its own file.
                draft.setOwner(old.owner());
                draft.setGroup(old.group());
            }
        } else if (secret) {
            draft.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
    }
}
