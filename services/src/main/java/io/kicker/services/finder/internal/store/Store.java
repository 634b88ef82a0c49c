package io.kicker.services.finder.internal.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * A directory in a database, for any number of threads and processes. Readers see one moment's state and never wait
 * for writers; writers take turns. No item is kept between calls, so each read sees every earlier write by anyone.
 * Every method blocks, and fails with a {@link FinderException}.
 */
public final class Store implements Closeable {
    public static final String IN_MEMORY = ":memory:";
    public static final int DEFAULT_MAX_RESULTS = 200_000;

    /** How long a caller waits for a connection or for its turn to write, and how long a query may run. */
    static final Duration WAIT = Duration.ofSeconds(30);

    static final int CONNECTIONS = 6;

    private final Location location;
    private final HikariDataSource pool;
    private final int maxResults;

    /** Waiting here, a writer holds no connection that a reader could use. */
    private final Lock writing = new ReentrantLock(true);

    private volatile Definitions lastDefinitions = Definitions.UNREAD;

    private Store(Location location, DataSource source, int maxResults) {
        this.location = location;
        this.maxResults = maxResults;
        var config = new HikariConfig();
        config.setPoolName("finder");
        config.setDataSource(source);
        config.setAutoCommit(false);
        config.setMaximumPoolSize(location.connections());
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT.toMillis());
        if (location.dialect() == Dialect.SQLITE) {
            config.setMaxLifetime(0);
            config.setKeepaliveTime(0);
            config.setIdleTimeout(0);
        } else {
            config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        }
        pool = new HikariDataSource(config);
    }

    /** Opens or creates the store in a file, at a JDBC URL, or {@link #IN_MEMORY}. */
    public static Store open(String store) {
        return open(store, System.getenv(), DEFAULT_MAX_RESULTS);
    }

    /**
     * As {@link #open(String)}.
     *
     * @param environment where a database server's user and password are looked up
     * @param maxResults the most items that a query may hold in memory
     */
    public static Store open(String store, Map<String, String> environment, int maxResults) {
        return open(Location.of(store, environment), true, maxResults);
    }

    /** For a program that only reads: a misspelt name is an error, not a new and empty store. */
    public static Store openExisting(String store, Map<String, String> environment) {
        return open(Location.of(store, environment), false, Query.UNLIMITED);
    }

    private static Store open(Location location, boolean create, int maxResults) {
        Store store;
        try {
            store = new Store(location, location.prepare(create), maxResults);
        } catch (FinderException e) {
            throw e.at(location);
        } catch (IOException | SQLException | Sql.Failure | PoolInitializationException e) {
            throw failure(location, e);
        }
        try {
            // A store in memory exists only on the pool's connection. A server's has been migrated by now.
            if (store.transact(Duration.ZERO, Schema::versionOf) < Schema.VERSION) {
                store.transact(Duration.ZERO, sql -> {
                    Schema.migrate(sql);
                    return Schema.VERSION;
                });
            }
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Whether this is the store's own file. */
    public boolean isIn(Path file) throws IOException {
        Path own = location instanceof SqliteFile sqlite ? sqlite.file() : null;
        return own != null && Files.exists(file) && Files.isSameFile(own, file);
    }

    public Listing find(Query query) {
        return read(snapshot -> snapshot.find(query));
    }

    public <T> T read(Function<Snapshot, T> reader) {
        return transact(WAIT, sql -> reader.apply(new Snapshot(sql, definitions(sql), maxResults)));
    }

    /** Reads for as long as it takes, as an export does. */
    public void readAtLeisure(Consumer<Snapshot> reader) {
        transact(Duration.ZERO, sql -> {
            reader.accept(new Snapshot(sql, definitions(sql), maxResults));
            return true;
        });
    }

    /** Makes all of the writer's changes, and has them on disk before returning; or, if it throws, none of them. */
    public <T> T write(Function<Transaction, T> writer) {
        awaitTurn();
        try {
            return transact(Duration.ZERO, sql -> {
                sql.dialect.beginWriting().forEach(sql::execute);
                var transaction = new Transaction(sql, definitions(sql).copy(), maxResults);
                T result = writer.apply(transaction);
                transaction.flush();
                return result;
            });
        } finally {
            writing.unlock();
        }
    }

    /** A {@link #write} without a result. */
    public void change(Consumer<Transaction> writer) {
        write(transaction -> {
            writer.accept(transaction);
            return true;
        });
    }

    private void awaitTurn() {
        try {
            if (writing.tryLock(WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new FinderException(Reason.UNAVAILABLE, "the store is busy with other writes; try again");
    }

    private Definitions definitions(Sql sql) {
        Definitions definitions = lastDefinitions.refreshed(sql);
        lastDefinitions = definitions;
        return definitions;
    }

    private <T> T transact(Duration timeLimit, Function<Sql, T> work) {
        try (var connection = pool.getConnection()) {
            try {
                T result = work.apply(new Sql(connection, location.dialect(), timeLimit));
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException | Error e) {
                try {
                    connection.rollback();
                } catch (SQLException lost) {
                    // After a full disk SQLite has rolled back by itself, and its driver would begin no new
                    // transaction.
                    pool.evictConnection(connection);
                    e.addSuppressed(lost);
                }
                throw e;
            }
        } catch (SQLException | Sql.Failure e) {
            throw failure(location, e);
        }
    }

    private static FinderException failure(Location location, Exception e) {
        String cause = e instanceof IOException ? e.toString() : String.valueOf(e.getMessage());
        return new FinderException(
                Reason.UNAVAILABLE, location + ": " + cause.lines().findFirst().orElse(""), e);
    }

    @Override
    public void close() {
        pool.close();
    }
}
