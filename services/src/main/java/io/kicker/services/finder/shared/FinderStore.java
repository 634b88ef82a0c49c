package io.kicker.services.finder.shared;

import io.kicker.ioc.file.TextFile;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.transfer.Exporter;
import io.kicker.services.finder.internal.transfer.Importer;
import io.kicker.services.finder.internal.users.UsersFile;
import io.kicker.services.finder.shared.options.ImportOptions;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.commons.io.function.Uncheck;

/** A finder's store, for use without an IOC. Its location is a file or a JDBC URL. */
public final class FinderStore implements AutoCloseable {
    private final Store store;

    /** What an import has read, and how many of its channels were new. */
    public record Imported(long rows, int channels, int added) {}

    /** Opens a store that exists. The environment may hold a database's password. */
    public FinderStore(String location, Settings settings) {
        store = Store.openExisting(location, settings);
    }

    /** Adds all the files' channels to a store, which is made if need be; or, at a fault, none. */
    public static Imported importFiles(
            String location,
            Settings settings,
            List<TextFile> files,
            ImportOptions options,
            DoubleConsumer progress,
            Consumer<String> notes) {
        Importer.Summary summary =
                Store.fill(location, settings, opened -> Importer.run(opened, files, options, progress));
        summary.notes().forEach(notes);
        return new Imported(summary.rows(), summary.items(), summary.added());
    }

    /** Adds a user to a file of users, and says whether that replaced one. */
    public static boolean addUser(Path file, User user, String password) throws IOException {
        return UsersFile.add(file, user, password);
    }

    public boolean isIn(Path file) throws IOException {
        return store.isIn(file);
    }

    public long count(FinderQuery query) {
        return query.count(store);
    }

    public FoundItems find(FinderQuery query) {
        return query.find(store);
    }

    /** Writes every channel as CSV or JSON. {@code definitions} has JSON list all properties and tags too. */
    public void export(Writer out, boolean json, boolean definitions, Consumer<String> notes) {
        store.readAtLeisure(view -> Uncheck.run(() -> {
            var exporter = new Exporter(action -> view.forEach(Query.ALL, action), view.owners());
            if (!json) {
                exporter.writeCsv(out, true);
                return;
            }
            int missing = exporter.writeJson(out, definitions).size();
            if (missing > 0) {
                notes.accept(missing + " properties and tags are on no channel, and so not in the list;"
                        + " --definitions adds them");
            }
        }));
    }

    @Override
    public void close() {
        store.close();
    }
}
