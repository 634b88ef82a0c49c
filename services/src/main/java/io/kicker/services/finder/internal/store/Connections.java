package io.kicker.services.finder.internal.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The pool of connections to a store's database. It opens at the first use, and reconnects after a fault. */
final class Connections implements AutoCloseable {
    /** How long a caller waits for a connection before it checks whether the database is down or only busy. */
    private static final Duration GLANCE = Duration.ofSeconds(2);

    private final StoreLocation location;
    private final boolean create;
    private volatile @Nullable HikariDataSource pool;
    private volatile boolean closed;
    private volatile @Nullable String problem;

    Connections(StoreLocation location, boolean create) {
        this.location = location;
        this.create = create;
    }

    /** The database's last failure, unless a write has succeeded since. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Checks the store, and makes or migrates its schema, unless that has been done. */
    synchronized HikariDataSource open() {
        HikariDataSource opened = pool;
        if (closed) {
            throw new FinderException(Reason.UNAVAILABLE, location + ": the store has been closed");
        } else if (opened != null) {
            return opened;
        }
        try {
            opened = new HikariDataSource(configure(location.prepare(create)));
            // A store in memory exists only on the pool's connection. A server's has been migrated by now.
            if (transact(opened, Duration.ZERO, false, Schema::versionOf) < Schema.VERSION) {
                transact(opened, Duration.ZERO, true, sql -> {
                    Schema.migrate(sql);
                    return Schema.VERSION;
                });
            }
            pool = opened;
            return opened;
        } catch (FinderException e) {
            throw e.at(location);
        } catch (IOException | SQLException | Sql.Failure | PoolInitializationException e) {
            throw failure(e);
        } finally {
            if (pool == null && opened != null) {
                opened.close();
            }
        }
    }

    private HikariConfig configure(DataSource source) {
        var config = new HikariConfig();
        config.setPoolName("finder");
        config.setDataSource(source);
        config.setAutoCommit(false);
        config.setMaximumPoolSize(location.connections());
        config.setMinimumIdle(1);
        config.setConnectionTimeout(GLANCE.toMillis());
        if (location.dialect() == Dialect.SQLITE) {
            config.setMaxLifetime(0);
            config.setKeepaliveTime(0);
            config.setIdleTimeout(0);
        } else {
            config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        }
        return config;
    }

    /** @param timeLimit for all the reading; zero for none */
    <T> T transact(Duration timeLimit, boolean writes, Function<Sql, T> work) {
        HikariDataSource opened = pool;
        try {
            T result = transact(opened == null ? open() : opened, timeLimit, writes, work);
            if (writes) {
                problem = null;
            }
            return result;
        } catch (SQLException | Sql.Failure e) {
            throw failure(e);
        }
    }

    private <T> T transact(HikariDataSource opened, Duration timeLimit, boolean writes, Function<Sql, T> work)
            throws SQLException {
        try (Connection connection = borrow(opened)) {
            try {
                T result = work.apply(new Sql(connection, location.dialect(), timeLimit));
                commit(connection, writes);
                return result;
            } catch (SQLException | RuntimeException | Error e) {
                if (!rollBack(connection)) {
                    opened.evictConnection(connection);
                }
                throw e;
            }
        }
    }

    private static Connection borrow(HikariDataSource opened) throws SQLException {
        long started = System.nanoTime();
        while (true) {
            try {
                return opened.getConnection();
            } catch (SQLTransientConnectionException timeout) {
                // The pool gives its last failure to connect as the cause.
                if (timeout.getCause() instanceof SQLException refusal) {
                    throw refusal;
                } else if (System.nanoTime() - started > Store.WAIT.toNanos()) {
                    throw new SQLException("no connection was free for " + Store.WAIT.toSeconds() + " s", timeout);
                }
            }
        }
    }

    private void commit(Connection connection, boolean writes) throws SQLException {
        try {
            connection.commit();
        } catch (SQLException e) {
            if (writes && location.dialect() != Dialect.SQLITE && location.isPassing(e)) {
                throw new SQLException("the write may or may not have been stored: " + e.getMessage(), e);
            }
            throw e;
        }
    }

    /** Says whether the connection is fit for another transaction. */
    private boolean rollBack(Connection connection) {
        try {
            connection.rollback();
            return true;
        } catch (SQLException e) {
            return location.dialect() == Dialect.SQLITE && beginAfresh(connection);
        }
    }

    /**
     * Short of disk or memory, SQLite rolls back by itself, and its driver then begins no new transaction. A new
     * connection would not do for a store in memory.
     */
    private static boolean beginAfresh(Connection connection) {
        try (var statement = connection.createStatement()) {
            statement.execute("BEGIN");
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    private FinderException failure(Exception e) {
        Throwable cause = e instanceof Sql.Failure ? e.getCause() : e;
        // The message of a batch quotes its values.
        if (cause instanceof BatchUpdateException batch && batch.getNextException() != null) {
            cause = batch.getNextException();
        }
        String text = cause instanceof IOException || cause == null ? e.toString() : String.valueOf(cause.getMessage());
        String message = location + ": " + text.lines().findFirst().orElse("");
        problem = message;
        return new FinderException(Reason.UNAVAILABLE, message, e);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
    }
}
