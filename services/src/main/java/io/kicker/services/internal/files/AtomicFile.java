package io.kicker.services.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** Replaces a file whole or not at all, keeping its owner and permissions. */
public final class AtomicFile {
    /** Writes the new content. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private AtomicFile() {}

    public static void replace(Path file, Content content) throws IOException {
        replace(file, false, content);
    }

    /** A new file can be read only by its owner. */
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
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path draft = target.resolveSibling(".kicker-" + UUID.randomUUID());
        try {
            try (var channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                setAccess(draft, target, secret);
                var out = new BufferedWriter(Channels.newWriter(channel, UTF_8));
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(draft, target, ATOMIC_MOVE);
        } catch (NoSuchFileException e) {
            throw new IOException(file + ": its folder does not exist", e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void setAccess(Path draft, Path target, boolean secret) throws IOException {
        var access = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (access != null && Files.exists(target)) {
            var old = Files.readAttributes(target, PosixFileAttributes.class);
            access.setPermissions(old.permissions());
            if (secret) {
                // Otherwise an edit by root would shut the IOC's account out of its own file.
                access.setOwner(old.owner());
                access.setGroup(old.group());
            }
        } else if (access != null && secret) {
            access.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
    }
}
