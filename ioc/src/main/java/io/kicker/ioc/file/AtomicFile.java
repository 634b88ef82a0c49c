package io.kicker.ioc.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.function.UnaryOperator;

/** Replaces a file so that, whenever the process or the power fails, it is whole: the old one or the new. */
public final class AtomicFile {
    /** Writes the new content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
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
}
