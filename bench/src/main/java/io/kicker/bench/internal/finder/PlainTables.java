package io.kicker.bench.internal.finder;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The baseline: the obvious design, in SQLite through JDBC. It has tables of items and of (item, property, value),
 * covering indexes both ways, a large cache and a memory map. It does not sort, as the finder does.
 */
final class PlainTables implements AutoCloseable {
    private static final int BATCH = 10_000;

    /** A match with all its properties. */
    record Found(String name, String owner, Map<String, String> properties) {}

    private final Connection connection;
    private final Map<Integer, PreparedStatement> joins = new HashMap<>();

    PlainTables(Path file) throws SQLException {
        connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        execute("PRAGMA mmap_size = 4294967296", "PRAGMA cache_size = -32768");
    }

    void fill(SampleDirectory directory) throws SQLException {
        connection.setAutoCommit(false);
        execute(
                "CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT NOT NULL, owner TEXT NOT NULL)",
                "CREATE TABLE value (item INTEGER, property TEXT, value TEXT, PRIMARY KEY (item, property)) WITHOUT ROWID");
        try (var items =
                        connection.prepareStatement("INSERT INTO item VALUES (?, ?, '" + SampleDirectory.OWNER + "')");
                var values = connection.prepareStatement("INSERT INTO value VALUES (?, ?, ?)")) {
            for (int item = 0; item < directory.items(); item++) {
                items.setInt(1, item);
                items.setString(2, directory.name(item));
                items.addBatch();
                List<String> row = directory.values(item);
                for (int property = 0; property < row.size(); property++) {
                    values.setInt(1, item);
                    values.setString(2, SampleDirectory.PROPERTIES.get(property));
                    values.setString(3, row.get(property));
                    values.addBatch();
                }
                if (item % BATCH == 0 || item == directory.items() - 1) {
                    items.executeBatch();
                    values.executeBatch();
                }
            }
        }
        execute("CREATE UNIQUE INDEX by_name ON item (name)", "CREATE INDEX by_value ON value (property, value, item)");
        connection.commit();
    }

    List<Found> find(SampleDirectory.Query query) throws SQLException {
        PreparedStatement join = join(query.values().size());
        join.setString(1, query.property());
        for (int i = 0; i < query.values().size(); i++) {
            join.setString(2 + i, query.values().get(i));
        }
        var found = new ArrayList<Found>();
        try (var rows = join.executeQuery()) {
            for (int last = -1; rows.next(); ) {
                int id = rows.getInt(1);
                if (id != last) {
                    last = id;
                    found.add(new Found(rows.getString(2), rows.getString(3), new HashMap<>()));
                }
                found.get(found.size() - 1).properties().put(rows.getString(4), rows.getString(5));
            }
        }
        return found;
    }

    /** {@code CROSS JOIN} fixes the best order of the loops, which also keeps an item's rows together. */
    private PreparedStatement join(int values) throws SQLException {
        PreparedStatement join = joins.get(values);
        if (join == null) {
            join = connection.prepareStatement("""
                    SELECT item.id, item.name, item.owner, every.property, every.value
                    FROM value AS hit CROSS JOIN item ON item.id = hit.item CROSS JOIN value AS every ON every.item = hit.item
                    WHERE hit.property = ? AND hit.value IN (%s)""".formatted(String.join(",", Collections.nCopies(values, "?"))));
            joins.put(values, join);
        }
        return join;
    }

    private void execute(String... statements) throws SQLException {
        try (var statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
