package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A record as it is seen from outside the record packages: by the shell, autosave, groups and access rules. Any thread
 * may call these methods, which take the lock where they need it.
 */
public sealed interface RecordView permits DbRecord {
    String name();

    RecordType type();

    /** The record's info tags, which do not change once the database is initialised. */
    Map<String, String> info();

    FieldAddress address(RecordField field);

    /** A text field such as DESC or ASG, read without waiting for the lock. */
    String peek(TextField field);

    /** Fills in the record's alarm and time. They belong to the same processing only under the lock. */
    void readStatus(Sample into);

    /** Processes the record as a scan does: not at all if it is still active. */
    void process();

    /** Processes the record now or, if it is active, once more when it has finished. */
    void processWhenFree();

    /** Takes the lock that this record shares with those it is linked to. The caller releases what it is given. */
    LockSet lock();

    default <T> T withLock(Supplier<T> work) {
        LockSet held = lock();
        try {
            return work.get();
        } finally {
            held.release();
        }
    }

    /** The subscriptions to the record's fields, each as the field's name and its events, such as {@code VAL { ALARM }}. */
    List<String> subscriptions();

    /** Whether PACT is set. It needs the lock. */
    boolean isActive();

    /** The name of what the record needs and the IOC runs without, if it has been left out. */
    @Nullable
    String missing();
}
