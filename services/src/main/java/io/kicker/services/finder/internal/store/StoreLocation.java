package io.kicker.services.finder.internal.store;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Where a store is. Its {@code toString} is fit for messages: it never holds a password. */
sealed interface StoreLocation permits SqliteFile, DatabaseServer {
    static StoreLocation of(String store, Settings settings) {
        String file = store.replaceFirst("^jdbc:sqlite:", "");
        if (file.isBlank()) {
            throw FinderException.invalid("the finder's store needs a name: a file, a JDBC URL or " + Store.IN_MEMORY);
        } else if (file.startsWith("jdbc:") || file.contains("://")) {
            return DatabaseServer.of(file, settings);
        }
        return new SqliteFile(file.equals(Store.IN_MEMORY) ? null : Path.of(file));
    }

    Dialect dialect();

    /** How many connections it is worth opening. */
    default int connections() {
        return Store.CONNECTIONS;
    }

    /**
     * Checks without changing anything, makes or migrates the schema if needed, and gives the source of connections.
     *
     * @param create whether a store that doesn't exist is made, or is an error
     */
    DataSource prepare(boolean create) throws IOException, SQLException;

    /** Whether a failure is of a kind that may pass by itself, unlike a wrong name or password. */
    default boolean isPassing(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLException refusal && mayPass(refusal));
    }

    boolean mayPass(SQLException refusal);

    /** If the store does not exist yet, gives an action that deletes it again, unless another process has it open. */
    default Runnable removalIfNew() {
        return () -> {};
    }
}
