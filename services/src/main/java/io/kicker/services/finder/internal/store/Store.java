package io.kicker.services.finder.internal.store;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * A directory in a database, for any number of threads and processes. Readers see a consistent snapshot and never wait
 * for writers; writers take turns. No item is kept between calls, so each read sees every earlier write by anyone.
 * Every method blocks, and fails with a {@link FinderException}.
 */
public final class Store implements Closeable {
    public static final String IN_MEMORY = ":memory:";
    public static final int DEFAULT_MAX_RESULTS = 200_000;

    /** How long a caller waits for a connection or for its turn to write, and how long a query may run. */
    static final Duration WAIT = Duration.ofSeconds(30);

    static final int CONNECTIONS = 6;

    private final StoreLocation location;
    private final Connections connections;
    private final Settings settings;
    private final int maxResults;

    /** Writers queue here before they take a connection, which leaves the connections to readers. */
    private final Lock writing = new ReentrantLock(true);

    private volatile Definitions lastDefinitions = Definitions.UNREAD;

    private Store(StoreLocation location, boolean create, Settings settings, int maxResults) {
        this.location = location;
        this.settings = settings;
        this.maxResults = maxResults;
        connections = new Connections(location, create);
    }

    /** Opens or creates the store in a file, at a JDBC URL, or {@link #IN_MEMORY}. */
    public static Store open(String store) {
        return open(store, Settings.ofProcess(), DEFAULT_MAX_RESULTS);
    }

    /**
     * As {@link #open(String)}.
     *
     * @param settings where a database server's user and password are looked up
     * @param maxResults the most items that a query may hold in memory
     */
    public static Store open(String store, Settings settings, int maxResults) {
        return open(StoreLocation.of(store, settings), true, settings, maxResults);
    }

    /** For a program that only reads: a misspelt name is an error, not a new and empty store. */
    public static Store openExisting(String store, Settings settings) {
        return open(StoreLocation.of(store, settings), false, settings, Query.UNLIMITED);
    }

    /** For an IOC, which must start even if the server is down or the disk is full. Each use tries to open it. */
    public static Store openWhenPossible(String name, Settings settings, int maxResults) {
        var store = new Store(StoreLocation.of(name, settings), true, settings, maxResults);
        try {
            store.connections.open();
        } catch (FinderException e) {
            if (!store.location.isPassing(e)) {
                throw e;
            }
        }
        return store;
    }

    /** For a simulation: a copy in memory, which is empty if the store does not exist or is away. */
    public static Store openCopy(String name, Settings settings, int maxResults) {
        StoreLocation location = StoreLocation.of(name, settings);
        Store copy = open(IN_MEMORY, settings, maxResults);
        try (Store original = open(location, false, settings, maxResults)) {
            original.connections.transact(
                    Duration.ZERO,
                    false,
                    from -> copy.connections.transact(Duration.ZERO, true, to -> {
                        Schema.copy(from, to);
                        return true;
                    }));
        } catch (FinderException e) {
            if (location.isPassing(e)) {
                LoggerFactory.getLogger(Store.class).warn("The finder starts empty: {}", e.getMessage());
            } else if (e.reason() != Reason.NOT_FOUND) {
                copy.close();
                throw e;
            }
        }
        return copy;
    }

    private static Store open(StoreLocation location, boolean create, Settings settings, int maxResults) {
        var store = new Store(location, create, settings, maxResults);
        store.connections.open();
        return store;
    }

    /** Opens or creates a store for some work. If that fails, a file that was made for it is removed again. */
    public static <T> T fill(String name, Settings settings, Function<Store, T> work) {
        StoreLocation location = StoreLocation.of(name, settings);
        Runnable removal = location.removalIfNew();
        boolean inVain = false;
        try (Store store = open(location, true, settings, DEFAULT_MAX_RESULTS)) {
            try {
                return work.apply(store);
            } catch (RuntimeException e) {
                inVain = store.connections.transact(WAIT, false, Schema::isUnused);
                throw e;
            }
        } finally {
            if (inVain) {
                removal.run();
            }
        }
    }

    /** The limits of this store, and of the requests that reach it. */
    public Settings settings() {
        return settings;
    }

    /** The database's last failure, unless a write has succeeded since. It never waits. */
    public Optional<String> problem() {
        return Optional.ofNullable(connections.problem());
    }

    /** Writes something that changes nothing, to find out whether the {@link #problem} has passed. */
    public void probe() {
        change(Transaction::touch);
    }

    /** Whether this is the store's own file. */
    public boolean isIn(Path file) throws IOException {
        Path own = location instanceof SqliteFile sqlite ? sqlite.file() : null;
        return own != null && Files.exists(file) && Files.isSameFile(own, file);
    }

    public Listing find(Query query) {
        return read(snapshot -> snapshot.find(query));
    }

    public <T> T read(Function<StoreView, T> reader) {
        return read(Visibility.ALL, reader);
    }

    public <T> T read(Visibility visibility, Function<StoreView, T> reader) {
        return connections.transact(
                WAIT, false, sql -> reader.apply(new StoreView(sql, definitions(sql), maxResults, visibility)));
    }

    /** Reads without a time limit, as an export does. */
    public void readAtLeisure(Consumer<StoreView> reader) {
        connections.transact(Duration.ZERO, false, sql -> {
            reader.accept(new StoreView(sql, definitions(sql), maxResults, Visibility.ALL));
            return true;
        });
    }

    /**
     * Makes all of the writer's changes, and has them on disk before returning; or, if it throws, none of them. Only a
     * server that is lost in the commit itself leaves it open which, and the message then says so.
     */
    public <T> T write(Function<Transaction, T> writer) {
        awaitTurn();
        try {
            return connections.transact(Duration.ZERO, true, sql -> {
                sql.dialect.beginWriting().forEach(sql::execute);
                var transaction = new Transaction(sql, definitions(sql).copy(), settings, maxResults);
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

    @Override
    public void close() {
        connections.close();
    }
}
