package io.kicker.services.finder.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.util.DriverDataSource;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** A PostgreSQL, MariaDB or MySQL database. Its options are kept apart from its address, which drivers quote in errors. */
record DatabaseServer(Dialect dialect, String address, Properties options) implements StoreLocation {
    static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    /** Without this limit, a driver takes whatever time-out the last pool has set for the whole JVM. */
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(10);

    /** PostgreSQL's states for a server that is short of something, stopping, starting, or has ended the session. */
    private static final Pattern PASSING_STATES = Pattern.compile("53...|57P0[123]|25P03");

    private static final int MARIADB_TOO_MANY_CONNECTIONS = 1040;

    static DatabaseServer of(String url, Settings settings) {
        String[] parts = url.split("\\?", 2);
        String address = parts[0].replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        if (!address.startsWith("jdbc:postgresql:") && !address.startsWith("jdbc:mariadb:")) {
            throw FinderException.invalid("a store's URL starts with jdbc:postgresql:, jdbc:mariadb: or jdbc:mysql:");
        } else if (address.contains("@") || address.toLowerCase(Locale.ROOT).contains("password=")) {
            throw FinderException.invalid("a store's URL names its user as ?user=NAME, and its password comes from"
                    + " KICKER_FINDER_PASSWORD or KICKER_FINDER_PASSWORD_FILE");
        }
        Dialect dialect = address.startsWith("jdbc:postgresql:") ? Dialect.POSTGRESQL : Dialect.MARIADB;
        Properties options = defaults(dialect);
        addCredentials(settings, options);
        for (String option : parts.length > 1 ? parts[1].split("&", -1) : new String[0]) {
            String[] pair = option.split("=", 2);
            options.setProperty(pair[0], pair.length > 1 ? decode(dialect, pair[1]) : "");
        }
        return new DatabaseServer(dialect, address, options);
    }

    private static Properties defaults(Dialect dialect) {
        var options = new Properties();
        if (dialect == Dialect.POSTGRESQL) {
            options.setProperty("socketTimeout", Long.toString(SILENCE_LIMIT.toSeconds()));
            options.setProperty("loginTimeout", Long.toString(LOGIN_LIMIT.toSeconds()));
            options.setProperty("reWriteBatchedInserts", "true");
            options.setProperty("ApplicationName", "kicker");
        } else {
            options.setProperty("socketTimeout", Long.toString(SILENCE_LIMIT.toMillis()));
            options.setProperty("connectTimeout", Long.toString(LOGIN_LIMIT.toMillis()));
            options.setProperty("allowLocalInfile", "false");
            options.setProperty("sessionVariables", "innodb_lock_wait_timeout=" + Store.WAIT.toSeconds());
        }
        return options;
    }

    private static void addCredentials(Settings settings, Properties options) {
        String user = settings.text("KICKER_FINDER_USER");
        String password = settings.text("KICKER_FINDER_PASSWORD");
        String file = settings.text("KICKER_FINDER_PASSWORD_FILE");
        if (!file.isEmpty()) {
            try {
                password = Files.readString(Path.of(file)).lines().findFirst().orElse("");
            } catch (IOException e) {
                throw new FinderException(Reason.INVALID, "KICKER_FINDER_PASSWORD_FILE: cannot read " + file, e);
            }
        }
        if (!user.isEmpty()) {
            options.setProperty("user", user);
        }
        if (!password.isEmpty()) {
            options.setProperty("password", password);
        }
    }

    /** Decodes an option of the URL as the driver does: only PostgreSQL's takes percent escapes. */
    private static String decode(Dialect dialect, String value) {
        try {
            return dialect == Dialect.POSTGRESQL ? URLDecoder.decode(value, UTF_8) : value;
        } catch (IllegalArgumentException quotesTheValue) {
            throw FinderException.invalid("an option in the store's URL has a stray %; write it as %25");
        }
    }

    @Override
    public DataSource prepare(boolean create) throws SQLException {
        String driver = dialect == Dialect.POSTGRESQL ? "org.postgresql.Driver" : "org.mariadb.jdbc.Driver";
        var source = new DriverDataSource(address, driver, options, null, null);
        try (var connection = source.getConnection()) {
            var sql = new Sql(connection, dialect, Duration.ZERO);
            int version = Schema.versionOf(sql);
            if (version == 0 && !create) {
                throw new FinderException(
                        Reason.NOT_FOUND, "the database has no store; 'kicker finder import' makes one");
            } else if (version < Schema.VERSION) {
                connection.setAutoCommit(false);
                Schema.migrate(sql);
                connection.commit();
            }
        }
        return source;
    }

    @Override
    public boolean mayPass(SQLException refusal) {
        // PostgreSQL's class 08 also holds a missing password, which has no I/O error behind it.
        return refusal.getCause() instanceof IOException
                || (dialect == Dialect.POSTGRESQL
                        ? PASSING_STATES
                                        .matcher(String.valueOf(refusal.getSQLState()))
                                        .matches()
                                || String.valueOf(refusal.getMessage()).contains("timed out")
                        : refusal.getErrorCode() == MARIADB_TOO_MANY_CONNECTIONS);
    }

    @Override
    public String toString() {
        return address;
    }
}
