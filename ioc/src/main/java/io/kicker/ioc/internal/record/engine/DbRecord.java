package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.TimeStamps;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record, as its steps and links see it: the values of its fields, its alarm and its time. What it does is up to its
 * {@link RecordType}. Once the database is initialised, the methods need the {@linkplain #lock lock}, except those of
 * {@link RecordView} and those that say otherwise.
 */
public final class DbRecord implements RecordView {
    /** The events of a value that has simply changed. */
    public static final int CHANGED = Events.VALUE | Events.ARCHIVE;

    private static final long NEVER = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    final CommonFields common;
    final Processor processor = new Processor(this);
    private final String name;
    private final RecordType type;
    private final Engine engine;

    double[] reals;
    long[] integers;
    int marks;

    @Nullable
    Object[] objects;

    private Map<String, String> info = Map.of();
    private volatile int revision;
    private @Nullable RecordDevice driver;

    /** What the record needs and the IOC runs without; null for a record that works. */
    @Nullable
    String missing;

    volatile LockSet lockSet;

    @Nullable
    ScanList scanList;

    @Nullable
    FieldSubscription subscriptions;

    /** Whether any link was ever set. If not, the two dozen of a calc need not be looked at. */
    boolean linked;

    private long time = NEVER;
    private long previousTime = NEVER;
    int userTag;
    Alarm alarm = Alarm.NONE;
    String alarmMessage = "";
    Severity raisedSeverity = Severity.NO_ALARM;
    Condition raisedCondition = Condition.NO_ALARM;
    String raisedMessage = "";

    /** The puts with completion that wait for the record to be free. */
    @Nullable
    ArrayDeque<FieldWriter.Waiter> waiters;

    public DbRecord(String name, RecordType type, Engine engine) {
        this.name = name;
        this.type = type;
        this.engine = engine;
        common = type.common;
        reals = type.fields.reals.clone();
        integers = type.fields.integers.clone();
        objects = new Object[type.fields.objects];
        lockSet = new LockSet(engine);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public RecordType type() {
        return type;
    }

    public Engine engine() {
        return engine;
    }

    @Override
    public Map<String, String> info() {
        return info;
    }

    public void setInfo(String tag, String value) {
        if (info.isEmpty() || (info.size() == 1 && info.containsKey(tag))) {
            info = Map.of(tag, value);
        } else {
            info = info.size() == 1 ? new LinkedHashMap<>(info) : info;
            info.put(tag, value);
        }
    }

    /** Takes a value that the device gave unasked, without processing or posting. It is for RVAL if it is raw. */
    public void takeFromDevice(Sample value, boolean raw) {
        type.fields.intake.take(this, value, raw);
    }

    /** Posts a value that was set without processing, with whatever alarm has been raised. */
    public void postInitial() {
        post(type.value(), settleAlarm() | CHANGED);
        type.fields.initialising.forEach(step -> step.run(this));
    }

    /** Does what depends on the kind of device, for one that has connected after the start. */
    public void deviceConnected() {
        type.fields.connecting.forEach(step -> step.run(this));
    }

    /** The device support behind INP or OUT; null if that is a link. */
    public @Nullable RecordDevice driver() {
        return driver;
    }

    public void setDriver(RecordDevice value) {
        driver = value;
    }

    /** Keeps the record INVALID, and from ever being processed. It comes before the database is initialised. */
    public void leaveOut(String missingName) {
        missing = missingName;
    }

    @Override
    public @Nullable String missing() {
        return missing;
    }

    @Override
    public LockSet lock() {
        return LockSet.lock(this);
    }

    /** Fails if assertions are enabled, the database is initialised, and this thread does not hold the lock. */
    void assertLocked() {
        assert !engine.isShared() || LockSet.of(this).isHeldExclusively() : name + " is not locked";
    }

    @Override
    public FieldAddress address(RecordField field) {
        return new FieldAddress(this, field, false);
    }

    @Override
    public String peek(TextField field) {
        return field.get(this);
    }

    /** Takes the lock, runs a step and releases the lock. */
    public void locked(Step step) {
        LockSet held = lock();
        try {
            step.run(this);
        } finally {
            held.release();
        }
    }

    /** The values of the record's real fields, for expressions to work on in place. */
    public double[] reals() {
        return reals;
    }

    /** Which {@linkplain RealField#marking marking} fields have been set, so that the others need not be looked at. */
    public int marks() {
        return marks;
    }

    public void setMarks(int bits) {
        marks = bits;
    }

    /** A holder for a value on its way through a link. It is valid until the next link is used. */
    public Sample scratch() {
        assertLocked();
        return lockSet.scratch();
    }

    /** Sets a field as a database file does, before the database is initialised. */
    public void load(RecordField field, String text) {
        makeRoom();
        field.load(this, text);
        if (field.afterLoad != null) {
            field.afterLoad.run(this);
        }
        if (field.name().equals("VAL")) {
            setUndefined(false);
        }
    }

    /** A type with open fields may have gained some since this record was made. */
    void makeRoom() {
        Fields layout = type.fields;
        reals = reals.length < layout.reals.length ? Arrays.copyOf(reals, layout.reals.length) : reals;
        integers =
                integers.length < layout.integers.length ? Arrays.copyOf(integers, layout.integers.length) : integers;
        objects = objects.length < layout.objects ? Arrays.copyOf(objects, layout.objects) : objects;
    }

    /** Stores a value from a client or another record, and tells subscribers. It does not process the record. */
    public void put(RecordField field, Sample value) {
        assertLocked();
        if (field.isReadOnly(this)) {
            throw new ChannelException(name + "." + field + " cannot be changed while the IOC runs");
        }
        if (field.beforePut != null) {
            field.beforePut.run(this);
        }
        if (value.isArray() && value.getArray().length() == 0 && field.kind(this) != Kind.ARRAY) {
            raise(Condition.LINK, Severity.INVALID);
        } else if (field.is(FieldTrait.PROPERTY) || field.is(FieldTrait.QUIET_PROPERTY)) {
            storeProperty(field, value);
        } else {
            field.store(this, value);
        }
        if (field.afterPut != null) {
            field.afterPut.run(this);
        }
        boolean isValue = field == type.value();
        // The bits of an mbboDirect are its value too.
        processor.valueWasPut |= isValue || (field.is(FieldTrait.OPERATOR) && field.is(FieldTrait.PROCESSES));
        if (isValue) {
            setUndefined(false);
        }
        if (!isValue || !field.is(FieldTrait.PROCESSES)) {
            post(field, CHANGED);
        }
    }

    private void storeProperty(RecordField field, Sample value) {
        var probe = new Sample();
        field.read(this, probe);
        Object before = probe.value();
        field.store(this, value);
        field.read(this, probe);
        if (!before.equals(probe.value())) {
            metadataChanged();
            if (field.is(FieldTrait.PROPERTY)) {
                post(null, Events.PROPERTY);
            }
        }
    }

    /** Marks metadata that was worked out earlier as out of date. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // writers hold the lock
    public void metadataChanged() {
        revision++;
    }

    /** A number that changes whenever the record's metadata does. It needs no lock. */
    public int revision() {
        return revision;
    }

    public Presentation present(RecordField field) {
        var presentation = new Presentation();
        for (Fields.Presenter presenter : type.fields.presenters) {
            presenter.present(this, field, presentation);
        }
        if (field.presenter != null) {
            field.presenter.accept(this, presentation);
        }
        return presentation;
    }

    /** Posts {@link Events} to the subscribers of a field, or of all fields if it is null. 0 posts nothing. */
    public void post(@Nullable RecordField field, int events) {
        assertLocked();
        if (subscriptions != null && events != 0) {
            FieldSubscription.post(this, field, events);
        }
    }

    @Override
    public List<String> subscriptions() {
        return withLock(() -> FieldSubscription.describeAll(this));
    }

    public boolean isWatched() {
        return subscriptions != null;
    }

    /** Nanoseconds since 1970. */
    public long time() {
        return time;
    }

    /** The seconds between the record's last two time stamps. */
    public double interval() {
        return (double) (time - previousTime) / 1e9;
    }

    public void setTime(long nanosSince1970) {
        assertLocked();
        previousTime = time;
        time = nanosSince1970;
    }

    public void setTime(long nanosSince1970, int tag) {
        setTime(nanosSince1970);
        userTag = tag;
    }

    @Override
    public void readStatus(Sample into) {
        into.setAlarm(alarm).setTime(time, userTag);
    }

    public boolean isUndefined() {
        return common.udf.isSet(this);
    }

    public void setUndefined(boolean undefined) {
        common.udf.set(this, undefined);
    }

    /** Raises the alarm of an undefined record, and says whether this is one. */
    public boolean alarmIfUndefined() {
        if (isUndefined()) {
            raise(Condition.UDF, undefinedSeverity());
        }
        return isUndefined();
    }

    public Severity undefinedSeverity() {
        return common.udfs.severity(this);
    }

    /** Proposes an alarm for this processing, and says whether it is the worst so far. */
    public boolean raise(Condition condition, Severity severity) {
        return raise(condition, severity, "");
    }

    public boolean raise(Condition condition, Severity severity, String message) {
        assertLocked();
        if (!severity.exceeds(raisedSeverity)) {
            return false;
        }
        raisedCondition = condition;
        raisedSeverity = severity;
        raisedMessage = EpicsStrings.clip(message, Alarms.LONGEST_MESSAGE);
        return true;
    }

    /** Names a condition without a severity, unless an alarm has been raised. */
    public void raiseWithoutSeverity(Condition condition) {
        if (raisedSeverity == Severity.NO_ALARM) {
            raisedCondition = condition;
        }
    }

    /** The worst severity that has been raised in this processing. */
    public Severity raised() {
        return raisedSeverity;
    }

    /** Makes what was raised the record's alarm. Returns {@link Events#ALARM} if that is a change, and else 0. */
    public int settleAlarm() {
        return Alarms.settle(this);
    }

    public boolean isPassive() {
        return !common.scan.isSet(this);
    }

    @Override
    public boolean isActive() {
        return processor.isActive();
    }

    public StepControl control() {
        assertLocked();
        return processor;
    }

    @Override
    public void process() {
        locked(self -> self.processor.process());
    }

    @Override
    public void processWhenFree() {
        locked(self -> self.processor.processWhenFree());
    }

    /** Goes on with suspended processing. It takes the lock itself, so the caller must hold no other. */
    public void resume() {
        locked(self -> self.processor.resume());
    }

    /** PRIO, from 0 for LOW to 2 for HIGH. It needs no lock, since either the old or the new value will do. */
    public int priority() {
        return Math.min(common.prio.getInt(this), EngineThreads.PRIORITIES.size() - 1);
    }

    /** Runs a task after a delay, on the thread of the record's PRIO and under no lock. It needs no lock itself. */
    public Clock.Timer after(double seconds, Runnable task) {
        return engine.after(engine.threads().callbacks(priority()), seconds, task);
    }

    /** Runs a task that must not block as soon as the lock has been released. */
    public void afterUnlock(Runnable task) {
        assertLocked();
        LockSet.of(this).afterRelease(task);
    }

    @Override
    public String toString() {
        return name;
    }
}
