package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Replaces a file so that, whenever the process or the power fails, it is whole: the old one or the new. */
public final class AtomicFile {
    /** Writes the new content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes the new text. */
    public interface TextContent {
        void writeTo(Writer out) throws IOException;
    }

    /** Says who may use the new file, while it is still empty. The old one may not exist. */
    public interface Access {
        void grant(PosixFileAttributeView draft, Path old) throws IOException;
    }

    private AtomicFile() {}

    /**
     * A symbolic link stays, and the file that it leads to is replaced.
     *
     * @param draftName makes the name of the draft, which lies beside the file, from the file's own
     */
    public static void replace(Path name, UnaryOperator<String> draftName, Access access, Content content)
            throws IOException {
        Path file = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
        Path draft = file.resolveSibling(draftName.apply(String.valueOf(file.getFileName())));
        Files.deleteIfExists(draft);
        try {
            try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (view != null) {
                    access.grant(view, file);
                }
                content.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        try (FileChannel directory = FileChannel.open(file.resolveSibling(""), READ)) {
            directory.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a directory, and some network file systems cannot flush one.
        }
    }

    /** Replaces a UTF-8 file, and keeps its permissions. A pipe or a device is simply written to. */
    public static void replaceText(Path file, TextContent content) throws IOException {
        replaceText(file, false, content);
    }

    /** As {@link #replaceText}, but only its owner can read a new file, and an old one keeps its owner. */
    public static void replacePrivateText(Path file, TextContent content) throws IOException {
        replaceText(file, true, content);
    }

    private static void replaceText(Path file, boolean secret, TextContent content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            try (Writer pipe = Files.newBufferedWriter(file)) {
                content.writeTo(pipe);
            }
            return;
        }
        try {
            replace(file, name -> ".kicker-" + UUID.randomUUID(), (draft, old) -> grant(draft, old, secret), bytes -> {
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
