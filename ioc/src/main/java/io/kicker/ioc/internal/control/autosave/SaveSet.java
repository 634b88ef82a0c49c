package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.Channel;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.record.engine.FieldSubscription;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Events;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The fields that share a save file, and when they are saved. It finds changes by comparing, since no event is posted
 * for one within a deadband, or for a put to a record that is not processed.
 */
final class SaveSet implements AutoCloseable {
    private final String name;
    private final List<String> request;
    private final SaveFileWriter writer;
    private final AutosaveContext context;
    private final Clock clock;
    private final List<SaveTrigger> triggers = new CopyOnWriteArrayList<>();
    private final List<Channel.Subscription> subscriptions = new ArrayList<>();
    private final AtomicBoolean triggered = new AtomicBoolean();
    private volatile @Nullable SaveFileContents contents;
    private @Nullable WriteRate rate;
    private @Nullable Duration period;
    private @Nullable List<Object> saved;
    private long checked;
    private boolean behind;
    private boolean closed;
    private volatile boolean blocked;
    private volatile long written;
    private volatile @Nullable String problem;

    SaveSet(String name, List<String> request, SaveFileWriter writer, AutosaveContext context) {
        this.name = name;
        this.request = request;
        this.writer = writer;
        this.context = context;
        clock = context.engine().clock();
        checked = clock.nanoTime();
    }

    String name() {
        return name;
    }

    List<String> request() {
        return request;
    }

    SaveFileWriter writer() {
        return writer;
    }

    List<SaveTrigger> triggers() {
        return List.copyOf(triggers);
    }

    /** Why the last save failed, if it did. It never waits. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Whether the last save failed because the file is not this run's. It never waits. */
    boolean isBlocked() {
        return blocked;
    }

    /** The time of the last save, or 0. It never waits. */
    long written() {
        return written;
    }

    /** It never waits. */
    SaveStatus status() {
        SaveFileContents now = contents;
        if (problem != null) {
            return new SaveStatus(
                    SaveStatus.FAILURE, blocked ? "Won't replace a file not restored" : "Can't write .sav file");
        }
        return SaveStatus.ofMissing(now == null ? 0 : now.unavailable().size(), "saved");
    }

    /** The PVs whose values are only kept. It never waits. */
    List<String> kept() {
        SaveFileContents now = contents;
        return now == null ? List.of() : now.kept();
    }

    /** What goes into the file, which changes when the file is restored. */
    synchronized SaveFileContents contents() {
        synchronized (writer) {
            SaveFileContents now = contents;
            if (now == null || writer.hasRestored()) {
                now = new SaveFileContents(request, writer.takeValues(), context);
                contents = now;
                saved = null;
            }
            return now;
        }
    }

    /** @param wake asks for {@link #saveIfDue} to be called soon, and does not block */
    synchronized void add(SaveTrigger trigger, Runnable wake) {
        if (trigger instanceof SaveTrigger.Change change) {
            rate = new WriteRate(change.period(), clock.nanoTime());
        } else if (trigger instanceof SaveTrigger.Period every) {
            period = every.length();
        } else if (trigger instanceof SaveTrigger.Update update) {
            SavedField pv = context.find(update.pv());
            if (pv == null) {
                throw new IllegalArgumentException("the trigger " + update.pv() + " is not a PV of this IOC");
            }
            var subscribed = new AtomicBoolean();
            subscriptions.add(
                    FieldSubscription.start(pv.address(), Events.VALUE | Events.ALARM, sample -> {}, event -> {
                        if (subscribed.getAndSet(true) && !triggered.getAndSet(true)) {
                            wake.run();
                        }
                    }));
        }
        triggers.add(trigger);
    }

    synchronized void saveIfDue() {
        long now = clock.nanoTime();
        boolean periodIsOver = period != null && now - checked >= period.toNanos();
        checked = periodIsOver ? now : checked;
        behind |= triggered.getAndSet(false);
        attempt(periodIsOver || behind);
    }

    /** Saves now, whether or not anything has changed. */
    synchronized void save() throws IOException {
        saved = null;
        attempt(true);
        if (problem != null) {
            throw new IOException(problem);
        }
    }

    /** Saves now, over files that this run neither restored from nor wrote. */
    synchronized void overwrite() throws IOException {
        synchronized (writer) {
            writer.allowReplacing(writer.versions());
        }
        save();
    }

    /** Saves now, without the values that are only kept: all of them, or one PV's. */
    synchronized void drop(String pv) throws IOException {
        if (!pv.isEmpty() && !contents().kept().contains(pv)) {
            throw new IllegalArgumentException(
                    "no value is kept for " + pv + "; save_restoreShow 1 lists those that are");
        }
        contents().drop(name -> pv.isEmpty() || name.equals(pv));
        save();
    }

    private boolean followsChanges() {
        return rate != null || period != null;
    }

    private void attempt(boolean due) {
        if (closed) {
            return;
        }
        try {
            behind |= due;
            synchronized (writer) {
                saveChanges();
                behind = false;
                writer.rotate();
            }
            if (problem != null) {
                LoggerFactory.getLogger(SaveSet.class).warn("{} is being saved again", writer.file());
            }
            problem = null;
            blocked = false;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            boolean foreign = e instanceof SaveFileWriter.ForeignFileException;
            String cause = "cannot save " + writer.file() + ": " + reason(e);
            if (foreign) {
                cause +=
                        "; to go on, restart, take its values with \"fdbrestore %s\", or replace them with \"autosaveOverwrite %s\""
                                .formatted(writer.file(), name);
            }
            if (problem == null || foreign != blocked) {
                LoggerFactory.getLogger(SaveSet.class)
                        .error("{}{}", cause, foreign ? "" : "; the last good file stays, and it is tried again");
            }
            blocked = foreign;
            problem = cause;
        }
    }

    private void saveChanges() throws IOException {
        if (behind || followsChanges()) {
            // Once the file may be replaced again, a set that was blocked catches up at once.
            behind |= blocked;
            writer.requireReplaceable();
        }
        long now = clock.nanoTime();
        if (!behind && (rate == null || !rate.mayWrite(now))) {
            return;
        }
        SaveFileContents lines = contents();
        lines.requireComplete(context.settings());
        List<Object> values = lines.read();
        boolean unsaved = !values.equals(saved) || (followsChanges() && !writer.isWritten());
        boolean admitted = rate != null && rate.mayWrite(now) && rate.admits(values, unsaved, now);
        if (admitted || (behind && unsaved)) {
            behind = true;
            saved = null;
            writer.write(lines.encode(values), lines.unavailable());
            saved = values;
            written = clock.epochNanos();
        }
    }

    private static String reason(Throwable e) {
        if (e instanceof FileAlreadyExistsException || e instanceof DirectoryNotEmptyException) {
            return e.getMessage() + " is in the way";
        } else if (e instanceof AccessDeniedException denied) {
            return "no permission for " + denied.getFile();
        }
        return e instanceof IOException failure ? LineReader.reason(failure) : String.valueOf(e.getMessage());
    }

    /** Saves what has changed, if the set follows changes at all, and lets go of the file. */
    synchronized void finish() {
        attempt(followsChanges() || behind || triggered.get());
        close();
    }

    @Override
    public synchronized void close() {
        closed = true;
        subscriptions.forEach(Channel.Subscription::close);
        writer.close();
    }
}
