package io.kicker.services.finder.internal.store;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite's native library, from a file that is deleted at once. By default, the driver would need room in
 * {@code /tmp}, and leave a megabyte there whenever the process is killed.
 */
final class SqliteLibrary {
    private static final String PATH = "org.sqlite.lib.path";
    private static final String NAME = "org.sqlite.lib.name";
    private static final String TMPDIR = "org.sqlite.tmpdir";

    private static boolean loaded;

    private SqliteLibrary() {}

    /** @param storeFolder tried if the temporary folders are full, missing or mounted {@code noexec} */
    static synchronized void load(Path storeFolder) throws SQLException {
        URL library = SQLiteJDBCLoader.class.getResource(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName());
        if (loaded
                || library == null
                || Stream.of(PATH, NAME, TMPDIR).map(System::getProperty).anyMatch(Objects::nonNull)) {
            return;
        }
        var failures = new StringJoiner("; ");
        for (Path folder : List.of(
                Path.of(System.getProperty("java.io.tmpdir")),
                storeFolder,
                Path.of("/dev/shm"),
                Path.of(System.getProperty("user.home")))) {
            try {
                loadThrough(folder.toAbsolutePath(), library);
                loaded = true;
                return;
            } catch (Exception | UnsatisfiedLinkError e) {
                failures.add(folder + ": " + e.getMessage());
            }
        }
        throw new SQLiteException("no folder can hold SQLite's library: " + failures, SQLiteErrorCode.SQLITE_IOERR);
    }

    private static void loadThrough(Path folder, URL library) throws Exception {
        Path copy = Files.createTempFile(folder, "kicker-", LibraryLoaderUtil.getNativeLibName());
        try {
            try (var in = library.openStream();
                    var out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            // The driver would answer a failure to load by unpacking a copy of its own.
            if (!copy.toFile().setExecutable(true) || !Files.isExecutable(copy)) {
                throw new IOException("its files cannot be executed");
            }
            // Only the driver knows whether the program has loaded the library before. A second copy crashes the JVM.
            System.setProperty(PATH, folder.toString());
            System.setProperty(NAME, copy.getFileName().toString());
            System.setProperty(TMPDIR, folder.toString());
            SQLiteJDBCLoader.initialize();
        } finally {
            List.of(PATH, NAME, TMPDIR).forEach(System::clearProperty);
            // Windows cannot delete a library that is loaded.
            if (!copy.toFile().delete()) {
                copy.toFile().deleteOnExit();
            }
        }
    }
}
