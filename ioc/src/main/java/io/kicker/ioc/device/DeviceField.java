package io.kicker.ioc.device;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/**
 * A field of a record, as a device uses it. Each method takes the record's lock, so the caller must not hold that of an
 * unrelated record. A value that does not convert is refused with a {@link io.kicker.channel.ChannelException}. Only
 * Kicker implements this, and may add methods.
 */
public interface DeviceField {
    /** The type of the value, or of its elements. */
    ScalarType type();

    boolean isArray();

    /** The most elements of an array, or the bytes that a text has room for with its terminator; otherwise 1. */
    int capacity();

    /** The labels of a menu or of a record's states; empty for any other field. */
    List<String> choices();

    /** Fills in the value, in the field's own type, with the record's alarm and time. */
    void read(Sample into);

    double getDouble();

    long getLong();

    /** The value as text, which for a menu or a state is its label. */
    String getString();

    /** Stores a value, even in a field that clients cannot change, and tells nobody. */
    void set(Sample value);

    /** As {@link #set}, and tells subscribers if that is a change. */
    void setAndPost(Sample value);

    /** Tells subscribers of the value, even if it has not changed. */
    void post();

    /** Writes as an NPP link does. A new name of a state reaches subscribers as a change of properties. */
    void put(Sample value);

    /** Writes as a client does, which may process the record. It does not wait for that. */
    void putAndProcess(Sample value);

    /** As {@link #put}, for the first value of another record, whose alarm it clears. */
    void putInitial(Sample value);

    /** Processes the field's record with an alarm, as when the value that was meant for it could not be read. */
    void processWithAlarm(Alarm alarm);

    /** Sets the time stamp of the field's record, and its TSE to -2 so that processing keeps it. */
    void setTime(long epochNanos);
}
