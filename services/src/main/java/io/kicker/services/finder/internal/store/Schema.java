package io.kicker.services.finder.internal.store;

import static io.kicker.services.finder.internal.item.ItemTexts.MAX_NAME;
import static io.kicker.services.finder.internal.item.ItemTexts.MAX_VALUE;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Recognises a store, and brings it to the present version. */
final class Schema {
    /** "KFND", which marks a SQLite file as a store. */
    static final int APPLICATION_ID = 0x4B464E44;

    /** Step n takes a store from version n to n + 1. MariaDB cannot undo DDL, so a step must be safe to repeat. */
    private static final List<Consumer<Sql>> MIGRATIONS = List.of(Schema::create);

    static final int VERSION = MIGRATIONS.size();

    /** Each table's columns: numbers, text and bytes. Text must be named, since MariaDB keeps it as bytes. */
    private static final Map<String, String> COLUMNS = Map.of(
            "kicker_finder", "nnn",
            "kicker_finder_definition", "nntt",
            "kicker_finder_item", "nb",
            "kicker_finder_name", "tn",
            "kicker_finder_term", "ntnb",
            "kicker_finder_listed", "tnb");

    private Schema() {}

    /** Only reads. A database with nothing of the finder's in it is at version 0. */
    static int versionOf(Sql sql) {
        Set<String> tables = new HashSet<>();
        sql.select(sql.dialect.listTables(), List.of(), row -> tables.add(row.getString(1)));
        if (sql.dialect == Dialect.SQLITE) {
            int application = sql.selectInt("PRAGMA application_id");
            if (application != APPLICATION_ID && (application != 0 || !tables.isEmpty())) {
                throw notAStore();
            }
        }
        int version = tables.contains("kicker_finder") ? sql.selectInt("SELECT version FROM kicker_finder") : 0;
        refuseNewer(version);
        return version;
    }

    /** Whether nothing has ever been stored. */
    static boolean isUnused(Sql sql) {
        return sql.selectInt("SELECT last_definition FROM kicker_finder") == 0
                && sql.selectInt("SELECT count(*) FROM kicker_finder_item") == 0;
    }

    static FinderException notAStore() {
        return FinderException.invalid("this is not a finder store, and was left as it is");
    }

    static void refuseNewer(int version) {
        if (version > VERSION) {
            throw new FinderException(
                    Reason.UNAVAILABLE,
                    "the store has version " + version + ", from a newer Kicker; this one reads up to version "
                            + VERSION);
        }
    }

    static void migrate(Sql sql) {
        // MariaDB does not fail when the wait times out, but answers 0.
        if (sql.dialect != Dialect.MARIADB) {
            sql.execute(sql.dialect.lockSchema());
        } else if (sql.selectInt(sql.dialect.lockSchema()) != 1) {
            throw new FinderException(Reason.UNAVAILABLE, "another finder is setting the store up; try again");
        }
        MIGRATIONS.subList(versionOf(sql), VERSION).forEach(step -> step.accept(sql));
        sql.execute("UPDATE kicker_finder SET version = ?", VERSION);
    }

    /** Replaces all that one store holds with what another does. Both have the present version. */
    static void copy(Sql from, Sql to) {
        COLUMNS.forEach((table, columns) -> {
            to.execute("DELETE FROM " + table);
            String insert = "INSERT INTO " + table + " VALUES " + Sql.placeholders(columns.length());
            var rows = new ArrayList<List<Object>>();
            from.select("SELECT * FROM " + table, List.of(), row -> {
                var values = new ArrayList<Object>();
                for (int i = 1; i <= columns.length(); i++) {
                    values.add(
                            switch (columns.charAt(i - 1)) {
                                case 'n' -> row.getLong(i);
                                case 't' -> row.getString(i);
                                default -> row.getBytes(i);
                            });
                }
                rows.add(values);
                if (rows.size() == Sql.BATCH) {
                    to.executeForEach(insert, rows);
                    rows.clear();
                }
            });
            to.executeForEach(insert, rows);
        });
    }

    private static void create(Sql sql) {
        Dialect dialect = sql.dialect;
        String name = dialect.text(MAX_NAME) + " NOT NULL";
        String value = dialect.text(MAX_VALUE) + " NOT NULL";
        String bytes = dialect.bytes + " NOT NULL";
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder (
                    version INTEGER NOT NULL, definitions_revision BIGINT NOT NULL, last_definition INTEGER NOT NULL
                )""" + dialect.tableOptions);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder_definition (
                    id INTEGER PRIMARY KEY, is_tag INTEGER NOT NULL, name %s, owner %1$s, UNIQUE (is_tag, name)
                )""".formatted(name) + dialect.tableOptions);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder_item (
                    id INTEGER PRIMARY KEY, body %s
                )""".formatted(bytes) + dialect.tableOptions);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder_name (
                    name %s PRIMARY KEY, id INTEGER NOT NULL
                )""".formatted(name) + dialect.clusteredTableOptions);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder_term (
                    definition INTEGER NOT NULL, folded %s, block INTEGER NOT NULL, members %s,
                    PRIMARY KEY (definition, folded, block)
                )""".formatted(value, bytes) + dialect.clusteredTableOptions);
        sql.execute("""
                CREATE TABLE IF NOT EXISTS kicker_finder_listed (
                    ioc %s, part INTEGER NOT NULL, body %s, PRIMARY KEY (ioc, part)
                )""".formatted(name, bytes) + dialect.tableOptions);
        sql.execute("DELETE FROM kicker_finder");
        sql.execute("INSERT INTO kicker_finder VALUES (0, 0, 0)");
    }
}
