package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** @param file null for a store in memory, which lasts as long as its one connection */
record SqliteFile(@Nullable Path file) implements StoreLocation {
    /** SQLite takes some shorter files for empty databases, and would overwrite them. */
    private static final int SMALLEST_DATABASE = 512;

    private static final Duration RETRY = Duration.ofMillis(10);
    private static final int CACHE_KIB = 32 * 1024;
    private static final int KEPT_JOURNAL_BYTES = 16 << 20;

    @Override
    public Dialect dialect() {
        return Dialect.SQLITE;
    }

    @Override
    public int connections() {
        return file == null ? 1 : Store.CONNECTIONS;
    }

    @Override
    public DataSource prepare(boolean create) throws IOException, SQLException {
        SqliteLibrary.load(file == null ? Path.of("") : file.resolveSibling(""));
        if (file == null) {
            return source(config(), Store.IN_MEMORY);
        }
        if (versionOf(file) == 0 && !create) {
            throw new FinderException(Reason.NOT_FOUND, "there is no such store; 'kicker finder import' makes one");
        }
        Files.createDirectories(file.toAbsolutePath().getParent());
        SQLiteConfig config = config();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setJournalSizeLimit(KEPT_JOURNAL_BYTES);
        // The file is not mapped into memory: a read error, or a copy over it, would then end the whole IOC.
        DataSource source = source(config, uri(file));
        switchToLog(source);
        return source;
    }

    /** SQLite does not wait for the lock that the change of journal needs, so of two that make a store one would fail. */
    private static void switchToLog(DataSource source) throws SQLException {
        long started = System.nanoTime();
        while (true) {
            try {
                source.getConnection().close();
                return;
            } catch (SQLiteException e) {
                if (!is(e, SQLiteErrorCode.SQLITE_BUSY) || System.nanoTime() - started > Store.WAIT.toNanos()) {
                    throw e;
                }
                LockSupport.parkNanos(RETRY.toNanos());
            }
        }
    }

    /** An extended code has the primary one in its lowest byte. */
    private static boolean is(SQLException failure, SQLiteErrorCode primary) {
        return failure instanceof SQLiteException sqlite && (sqlite.getResultCode().code & 0xff) == primary.code;
    }

    @Override
    public boolean mayPass(SQLException refusal) {
        return is(refusal, SQLiteErrorCode.SQLITE_FULL)
                || is(refusal, SQLiteErrorCode.SQLITE_IOERR)
                || is(refusal, SQLiteErrorCode.SQLITE_BUSY);
    }

    @Override
    public Runnable removalIfNew() {
        List<Path> missing = Stream.iterate(
                        file == null ? null : file.toAbsolutePath(),
                        path -> path != null && Files.notExists(path, LinkOption.NOFOLLOW_LINKS),
                        Path::getParent)
                .toList();
        return () -> {
            try {
                // The last connection to close removes the log.
                for (Path made : Files.exists(Path.of(file + "-wal")) ? List.<Path>of() : missing) {
                    Files.delete(made);
                }
            } catch (IOException e) {
                // Someone has put another file in the directory meanwhile, so it stays.
            }
        };
    }

    private static int versionOf(Path file) throws IOException, SQLException {
        if (!Files.exists(file) || (Files.isRegularFile(file) && Files.size(file) == 0)) {
            return 0;
        } else if (!Files.isRegularFile(file) || Files.size(file) < SMALLEST_DATABASE) {
            throw Schema.notAStore();
        }
        SQLiteConfig config = config();
        // A writable connection would fold another program's log into its file; a read-only one leaves a new log
        // behind.
        config.setReadOnly(Files.exists(Path.of(file + "-wal")));
        try (var connection = source(config, uri(file)).getConnection()) {
            connection.setAutoCommit(false);
            return Schema.versionOf(new Sql(connection, Dialect.SQLITE, Duration.ZERO));
        } catch (SQLException | Sql.Failure e) {
            Throwable cause = e instanceof Sql.Failure ? e.getCause() : e;
            if (cause instanceof SQLiteException failure && failure.getResultCode() == SQLiteErrorCode.SQLITE_NOTADB) {
                throw Schema.notAStore();
            }
            throw e;
        }
    }

    private static SQLiteConfig config() {
        var config = new SQLiteConfig();
        config.setBusyTimeout((int) Store.WAIT.toMillis());
        config.setCacheSize(-CACHE_KIB);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        return config;
    }

    /** As a URI, a name with {@code ?} in it is not taken for options. */
    private static String uri(Path file) {
        return file.toUri().toASCIIString();
    }

    private static DataSource source(SQLiteConfig config, String name) {
        var source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + name);
        return source;
    }

    @Override
    public String toString() {
        return file == null ? Store.IN_MEMORY : file.toString();
    }
}
