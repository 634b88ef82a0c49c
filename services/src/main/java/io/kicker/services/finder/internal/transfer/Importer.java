package io.kicker.services.finder.internal.transfer;

import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.Transaction;
import io.kicker.services.finder.internal.table.Sink;
import io.kicker.services.finder.shared.options.ImportOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.commons.io.function.Uncheck;

/** Imports files in one transaction, in memory that hardly grows with their size. */
public final class Importer {
    private static final int ROWS_PER_BATCH = 2_000;

    /**
     * What an import did.
     *
     * @param items how many the rows came to
     * @param added how many of those were new to the store
     */
    public record Summary(long rows, int items, int added, List<String> notes) {}

    private record Numbered(int line, Item item) {}

    private final Transaction transaction;
    private final ImportOptions options;
    private final DoubleConsumer progress;
    private final Merger merger;
    private final List<String> notes = new ArrayList<>();
    private long rows;
    private long allBytes;
    private long doneBytes;

    private Importer(Transaction transaction, ImportOptions options, DoubleConsumer progress) {
        this.transaction = transaction;
        this.options = options;
        this.progress = progress;
        merger = new Merger(transaction, options);
    }

    /**
     * Stores all of the files, or at a fault none of them.
     *
     * @param progress hears the part that is done, from 0 to 1
     * @throws FinderException naming the file and line of the fault
     */
    public static Summary run(Store store, List<TextFile> files, ImportOptions options, DoubleConsumer progress) {
        return store.write(
                transaction -> Uncheck.apply(new Importer(transaction, options, progress)::importAll, files));
    }

    private Summary importAll(List<TextFile> files) throws IOException {
        for (TextFile file : files) {
            allBytes += file.size();
        }
        for (int i = 0; i < files.size(); i++) {
            TextFile file = files.get(i);
            try {
                var sink = new FileSink(file);
                ImportFile.read(file, options.table(), sink);
                sink.flush();
            } catch (Conflict conflict) {
                throw conflict.explain(files.subList(0, i + 1), options.table());
            } catch (FinderException e) {
                throw e.at(file);
            }
            doneBytes += file.size();
        }
        return new Summary(rows, merger.items(), merger.added(), notes);
    }

    private final class FileSink implements Sink {
        private final TextFile file;
        private final List<Numbered> batch = new ArrayList<>();

        FileSink(TextFile file) {
            this.file = file;
        }

        @Override
        public void item(int line, Item item) {
            batch.add(new Numbered(line, item));
            if (++rows % ROWS_PER_BATCH == 0) {
                flush();
            }
        }

        @Override
        public void definition(LabelKey key, String owner) {
            if (!owner.equals(transaction.owners().get(key))) {
                transaction.define(key, owner);
            }
        }

        @Override
        public void note(String message) {
            notes.add(file + ": " + message);
        }

        void flush() {
            transaction.forEach(batch, row -> row.item().name(), row -> {
                try {
                    merger.merge(row.line(), row.item());
                } catch (FinderException e) {
                    throw e.at("line " + row.line());
                }
            });
            batch.clear();
            progress.accept((double) (doneBytes + file.position()) / Math.max(1, allBytes));
        }
    }
}
