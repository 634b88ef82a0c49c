package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Metadata.Range;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the engine sees of the device support behind one record. A transfer may {@linkplain StepControl#suspendAndRepeat
 * suspend} the record, and is then called again to finish. It raises the alarm itself when it fails.
 */
public interface RecordDevice {
    /** Whether the device deals in RVAL rather than VAL. */
    boolean isRaw();

    /** The counts that stand for EGUL and EGUF; {@link Range#UNSET} if the device does not say. */
    Range rawRange();

    /** What an output is to start with, if the device knows. */
    @Nullable
    Sample initialValue();

    /** A new value for a field; null while the record waits for it, and if there is none. */
    @Nullable
    Sample read(DbRecord record, RecordField target);

    void write(DbRecord record, RecordField value);

    /** Whether what {@link #read} has just given is for RVAL. */
    boolean gaveRaw();

    /** Has an input take its value from elsewhere whenever its device has answered, and says whether this is an input. */
    boolean replaceReadings(Supplier<Object> values);

    /** A field that the device may follow has been put. */
    void afterPut(String field);

    /** The record's SCAN may have changed. */
    void scanChanged();

    /** Answers {@link StepControl#notifyWhenIdle}, under the lock. It must leave any processing until that is released. */
    void idle();

    /** What the device says that it waits for, if anything. */
    Optional<String> waitingFor();
}
