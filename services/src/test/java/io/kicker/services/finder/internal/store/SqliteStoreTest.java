package io.kicker.services.finder.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.query.Query;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path folder;

    private int stores;

    @Override
    String newLocation() {
        return folder.resolve("new folder " + ++stores + "/ring?mode=ro#%41.finder")
                .toString();
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + Path.of(location).toUri());
    }

    @Test
    void filesThatAreNotStoresOfThisVersionAreLeftUntouched() throws Exception {
        Path foreign = folder.resolve("foreign.db");
        try (Connection raw = DriverManager.getConnection("jdbc:sqlite:" + foreign);
                var statement = raw.createStatement()) {
            statement.execute("CREATE TABLE mine (x)");
        }
        assertRefusedUntouched(foreign, "not a finder store");
        assertRefusedUntouched(Files.writeString(folder.resolve("one byte"), "x"), "not a finder store");
        assertRefusedUntouched(
                Files.writeString(folder.resolve("records.db"), "record(ai, a)\n".repeat(99)), "not a finder store");
        store.close();
        try (Connection raw = connect();
                var statement = raw.createStatement()) {
            statement.execute("UPDATE kicker_finder SET version = 2");
        }
        assertRefusedUntouched(Path.of(location), "newer Kicker");
    }

    private static void assertRefusedUntouched(Path file, String why) throws IOException {
        byte[] before = Files.readAllBytes(file);
        assertThatThrownBy(() -> Store.open(file.toString())).hasMessageContainingAll(file.toString(), why);
        assertThat(file).hasBinaryContent(before);
        assertThat(Path.of(file + "-wal")).doesNotExist();
    }

    @Test
    void onlyAWriterCreatesAStore() {
        Path missing = folder.resolve("misspelt");
        assertThatThrownBy(() -> Store.openExisting(missing.toString(), Settings.of(Map.of())))
                .hasMessageContaining("no such store");
        assertThat(missing).doesNotExist();
    }

    @Test
    void workThatIsRefusedLeavesNoNewStoreBehindAndRemovesNoOldOne() {
        Function<Store, Object> refused = opened -> opened.write(transaction -> {
            put(transaction, List.of(new Item("a", "o")));
            throw FinderException.invalid("line 2");
        });
        String fresh = folder.resolve("made/for/it").toString();
        assertThatThrownBy(() -> Store.fill(fresh, Settings.of(Map.of()), refused))
                .hasMessage("line 2");
        assertThat(folder.resolve("made")).doesNotExist();

        store.close();
        assertThatThrownBy(() -> Store.fill(location, Settings.of(Map.of()), refused))
                .hasMessage("line 2");
        assertThat(Path.of(location)).exists();
    }

    /** With the file mapped into memory, this ends the JVM. */
    @Test
    void aFileThatIsCutShortUnderItsReaderIsAnError() throws IOException {
        put(IntStream.range(0, 2000).mapToObj(i -> new Item("item" + i, "o")).toList());
        store.close();
        store = open();
        try (var file = FileChannel.open(Path.of(location), StandardOpenOption.WRITE)) {
            assertThatThrownBy(() -> store.read(snapshot -> {
                        assertThatCode(() -> file.truncate(4096)).doesNotThrowAnyException();
                        return snapshot.find(Query.ALL);
                    }))
                    .isInstanceOf(FinderException.class);
        }
    }

    @Test
    void eachStoreInMemoryIsItsOwn() {
        try (Store one = Store.open(Store.IN_MEMORY);
                Store two = Store.open(Store.IN_MEMORY)) {
            one.change(transaction -> put(transaction, List.of(new Item("a", "o"))));
            assertThat(one.find(Query.ALL).items()).hasSize(1);
            assertThat(two.find(Query.ALL).items()).isEmpty();
        }
    }
}
