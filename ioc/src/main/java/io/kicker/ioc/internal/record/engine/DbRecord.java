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
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record: the values of its fields, its alarm and time, and how far its processing has come. What it does is up
 * to its {@link RecordType}. Once the database is initialised, the methods need the {@linkplain #lock lock} unless they
 * say otherwise.
 */
public final class DbRecord {
    /** The events of a value that has simply changed. */
    public static final int CHANGED = Events.VALUE | Events.ARCHIVE;

    static final int STOPPED = Integer.MAX_VALUE;

    private static final long NEVER = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    final CommonFields common;
    private final String name;
    private final RecordType type;
    private final Engine engine;

    double[] reals;
    long[] integers;

    @Nullable
    Object[] objects;

    private Map<String, String> info = Map.of();
    private volatile int revision;
    private @Nullable RecordDevice driver;
    volatile LockSet lockSet;

    @Nullable
    ScanList scanList;

    @Nullable
    FieldSubscription watches;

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

    // How far processing has come; see Processor.
    int next;
    int remaining;
    int missedScans;
    boolean active;
    boolean running;
    boolean waiting;
    boolean hasWaited;
    boolean repeating;
    boolean repeatAsked;
    boolean failed;
    boolean calleeFailed;
    boolean forPut;
    boolean reprocess;
    boolean traced;

    @Nullable
    DbRecord caller;

    @Nullable
    DbRecord callee;

    @Nullable
    LinkField calling;

    @Nullable
    PutCompletion completion;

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

    public String name() {
        return name;
    }

    public RecordType type() {
        return type;
    }

    public Engine engine() {
        return engine;
    }

    /** The record's info tags, which do not change once the database is initialised. */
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

    /** The device support behind INP or OUT; null if that is a link. */
    public @Nullable RecordDevice driver() {
        return driver;
    }

    public void setDriver(RecordDevice value) {
        driver = value;
    }

    /** Takes the lock that this record shares with those it is linked to. The caller releases what it is given. */
    public LockSet lock() {
        return LockSet.lock(this);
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

    /** A holder for a value on its way through a link. It is valid until the next link is used. */
    public Sample scratch() {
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

    /** Tells those who watch a field, or any field if it is null, of some {@link Events}; of none, nobody hears. */
    public void post(@Nullable RecordField field, int events) {
        if (watches != null && events != 0) {
            FieldSubscription.post(this, field, events);
        }
    }

    public boolean isWatched() {
        return watches != null;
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
        previousTime = time;
        time = nanosSince1970;
    }

    public void setTime(long nanosSince1970, int tag) {
        setTime(nanosSince1970);
        userTag = tag;
    }

    /** Fills in the record's alarm and time. */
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
        if (!severity.exceeds(raisedSeverity)) {
            return false;
        }
        raisedCondition = condition;
        raisedSeverity = severity;
        raisedMessage = EpicsStrings.clip(message, Alarms.LONGEST_MESSAGE);
        return true;
    }

    /** Names a condition without a severity, unless an alarm has been raised. */
    public void mention(Condition condition) {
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

    public boolean isActive() {
        return active;
    }

    /** Keeps a record that has nothing to do active, so that it is not processed, or lets it go again. */
    public void park(boolean parked) {
        if (!running && !waiting) {
            active = parked;
            reprocess = false;
            FieldWriter.wake(this);
        }
    }

    /** Processes the record as a scan does: not at all if it is still active. */
    public void process() {
        Processor.process(this);
    }

    /** Processes the record now or, if it is active, once more when it has finished. */
    public void processWhenFree() {
        if (active) {
            reprocess = true;
        } else {
            process();
        }
    }

    /** Has processing wait after the present step, without the lock, until {@link #resume}. */
    public void suspend() {
        waiting = true;
        hasWaited = true;
    }

    /** As {@link #suspend}, but processing resumes with the present step, which then finds {@link #isRepeating}. */
    public void suspendAndRepeat() {
        suspend();
        repeatStep();
    }

    void repeatStep() {
        next--;
        repeating = true;
        repeatAsked = true;
    }

    public boolean isRepeating() {
        return repeating;
    }

    /** Goes on with suspended processing. It takes the lock itself, so the caller must hold no other. */
    public void resume() {
        locked(Processor::resume);
    }

    /** Waits after the present step. With no delay, it waits only until whatever processed this record has finished. */
    public void pause(double seconds) {
        suspend();
        if (seconds > 0) {
            after(seconds, Processor::resume);
        } else {
            afterUnlock(this::resume);
        }
    }

    /** Runs a step under the lock after a delay. */
    public Clock.Timer after(double seconds, Step step) {
        return engine.after(seconds, () -> locked(step));
    }

    /** Runs a task that must not block as soon as the lock has been released. */
    public void afterUnlock(Runnable task) {
        LockSet.of(this).afterRelease(task);
    }

    /** Lets the present step do the work of the next. If that work asks to be repeated, it is the next that runs. */
    public void skipStep() {
        next++;
    }

    /** Makes the present turn of a {@linkplain Sequence#each loop} its last. */
    public void leaveLoop() {
        remaining = Integer.lowestOneBit(remaining);
    }

    /** Ends processing after the present step, without the forward link. A put that awaits completion waits on. */
    public void stop() {
        next = STOPPED;
    }

    /** Notes that the record could not reach its device or link, which fails the put or link that processed it. */
    public void fail() {
        failed = true;
    }

    @Override
    public String toString() {
        return name;
    }
}
