package io.kicker.ioc.device;

import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.ScalarType;
import java.util.Map;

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

    /** The IOC's clock, which a test may move by hand. */
    Clock clock();

    /** The IOC's settings, from which a driver reads its own {@link io.kicker.limit.Limit}s. */
    Settings settings();

    /**
     * Has the record processed soon, if its SCAN is {@code I/O Intr}. It returns at once. Interrupts that come faster
     * than the record is processed are merged, and the last is never lost.
     */
    void interrupt();
}
