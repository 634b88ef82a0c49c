package io.kicker.ioc.device;

import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.ScalarType;
import java.util.Map;
import java.util.Optional;

/** What a device knows of its record. Any thread may use it. Only Kicker implements this, and may add methods. */
public interface DeviceLink {
    String recordName();

    String recordType();

    /** The text of INP or OUT, without a leading {@code @}. */
    String address();

    /** Whether the record writes to the device. */
    boolean isOutput();

    /** The type of the record's VAL, or of its elements. */
    ScalarType valueType();

    /** The most elements that VAL holds. */
    int capacity();

    /** The record's info tags. */
    Map<String, String> info();

    /** The record's PRIO: 0 for LOW, 1 for MEDIUM and 2 for HIGH. */
    int priority();

    /** One of the record's own fields, such as {@code NELM}, if it has one of that name. Look it up once, and keep it. */
    Optional<DeviceField> field(String name);

    /**
     * A field of any record of the IOC, by a name such as {@code Q1:I} or {@code Q1:I.EGU}. The two records share a lock
     * from then on, as linked records do, so call this while holding none: in {@link DeviceSupport#connect}, for example.
     */
    Optional<DeviceField> otherField(String pvName);

    /** The IOC's clock, which a test may move by hand. */
    Clock clock();

    /** The IOC's settings, from which a driver reads its own {@link io.kicker.limit.Limit}s. */
    Settings settings();

    /**
     * Has the record processed soon, if its SCAN is {@code I/O Intr}. It returns at once. Interrupts that come faster
     * than the record is processed are merged, and the last is never lost.
     */
    void interrupt();

    /**
     * Processes the record with a copy of this sample, in place of a transfer. An input does so if its SCAN is {@code I/O
     * Intr}. An output takes the value as a read-back whatever its SCAN, and writes nothing.
     *
     * <p>The record is processed in the calling thread, so call this while holding no lock. If the record is busy or
     * scanning has not started, the value {@linkplain Device#interruptQueueSize waits}. A write drops older read-backs.
     */
    void interrupt(Sample value, Transferred field);

    /**
     * Stores what an output's device has answered during a transfer or {@link Device#startInitial}, and tells nobody. It
     * does nothing if a client has put another value since that began.
     */
    void readBack(Sample value, Transferred field);

    /** How many values were dropped because too many waited. */
    long droppedInterrupts();

    /**
     * Has {@link Device#startInitial} called again, as soon as the record is free. If {@link DeviceSupport#connect} has
     * failed, it is tried again now. Call this while holding no lock.
     */
    void reinitialise();
}
