package io.kicker.ioc.internal.control.autosave;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** The sole right to write a save file. It ends with the process, however that ends. */
final class SaveFileLock implements AutoCloseable {
    /** The locks of this process, which must not even be opened again: POSIX ends a lock at any close of its file. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path lock;
    private final FileChannel channel;

    /** Another IOC has the lock. */
    static final class TakenException extends IOException {
        private static final long serialVersionUID = 1;

        TakenException(Path file) {
            super("another IOC is saving to " + file + "; give each IOC a directory of its own");
        }
    }

    private SaveFileLock(Path lock, FileChannel channel) {
        this.lock = lock;
        this.channel = channel;
    }

    static SaveFileLock on(Path file) throws IOException {
        Path directory = file.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        Path lock = directory.toRealPath().resolve("." + file.getFileName() + ".lock");
        if (!HELD.add(lock)) {
            throw new TakenException(file);
        }
        SaveFileLock taken;
        try {
            taken = new SaveFileLock(lock, FileChannel.open(lock, CREATE, WRITE));
        } catch (IOException e) {
            HELD.remove(lock);
            throw e;
        }
        if (!taken.take()) {
            taken.close();
            throw new TakenException(file);
        }
        return taken;
    }

    private boolean take() {
        try {
            return channel.tryLock() != null;
        } catch (IOException e) {
            // NFS without its lock service, which is no reason not to save.
            LoggerFactory.getLogger(SaveFileLock.class)
                    .warn("{} cannot be locked, so a second IOC would go unnoticed: {}", lock, e.getMessage());
            return true;
        }
    }

    /** False once the directory has been removed. */
    boolean exists() {
        return Files.exists(lock);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(SaveFileLock.class).warn("{} was not closed: {}", lock, e.getMessage());
        } finally {
            HELD.remove(lock);
        }
    }
}
