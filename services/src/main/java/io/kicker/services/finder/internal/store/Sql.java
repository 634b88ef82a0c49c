package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs statements on one connection. Users' text reaches the database only as parameters. */
final class Sql {
    /** How many values go in one {@code IN} list. */
    static final int BATCH = 500;

    private static final int FETCH_SIZE = 10_000;

    /** Reads the current row of a result. */
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    /** The database refused or failed. {@link Store} turns it into a message that names the store. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(SQLException cause) {
            super(cause.getMessage(), cause);
        }
    }

    final Dialect dialect;
    private final Connection connection;
    private final Duration timeLimit;
    private final long started = System.nanoTime();

    /** @param timeLimit for all the reading; zero for none */
    Sql(Connection connection, Dialect dialect, Duration timeLimit) {
        this.connection = connection;
        this.dialect = dialect;
        this.timeLimit = timeLimit;
    }

    static String placeholders(int count) {
        return "(" + String.join(",", Collections.nCopies(count, "?")) + ")";
    }

    static <T> List<List<T>> batches(List<T> all) {
        var batches = new ArrayList<List<T>>();
        for (int i = 0; i < all.size(); i += BATCH) {
            batches.add(all.subList(i, Math.min(all.size(), i + BATCH)));
        }
        return batches;
    }

    /** Returns the number of rows. */
    long select(String sql, List<?> parameters, RowReader reader) {
        try (var statement = connection.prepareStatement(sql)) {
            if (dialect != Dialect.SQLITE) {
                statement.setFetchSize(FETCH_SIZE);
                // For a statement that yields no row to check the time at. SQLite's driver takes it for a busy
                // time-out.
                statement.setQueryTimeout((int) timeLimit.toSeconds());
            }
            bind(statement, parameters);
            long count = 0;
            try (var rows = statement.executeQuery()) {
                for (checkTime(); rows.next(); count++) {
                    reader.read(rows);
                    if (count % 256 == 255) {
                        checkTime();
                    }
                }
            }
            return count;
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    /** The first column of the only row, or 0 if there is none. */
    int selectInt(String sql) {
        int[] value = {0};
        select(sql, List.of(), row -> value[0] = row.getInt(1));
        return value[0];
    }

    void execute(String sql, Object... parameters) {
        try (var statement = connection.prepareStatement(sql)) {
            bind(statement, List.of(parameters));
            statement.execute();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    void executeForEach(String sql, List<List<Object>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        try (var statement = connection.prepareStatement(sql)) {
            for (List<Object> row : rows) {
                bind(statement, row);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    private static void bind(PreparedStatement statement, List<?> parameters) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            statement.setObject(i + 1, parameters.get(i));
        }
    }

    private void checkTime() {
        if (!timeLimit.isZero() && System.nanoTime() - started > timeLimit.toNanos()) {
            throw new FinderException(
                    Reason.UNAVAILABLE, "the query was stopped after " + timeLimit.toSeconds() + " s; narrow it");
        }
    }
}
