package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.fault.Missing;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Calls routines for the records of one type, on copies of some of their fields. */
public final class RoutineRunner {
    /** The outcome of a call that has not ended yet. */
    public static final long PENDING = Long.MAX_VALUE;

    /** The outcome of a call that threw or hung, for which the alarm has been raised. */
    public static final long FAILED = Long.MIN_VALUE;

    private final UserCode userCode;
    private final List<? extends RecordField> shared;
    private final Slot<UserCall> userCalls;
    private final Slot<Call> calls;

    public RoutineRunner(Fields fields, UserCode userCode, List<? extends RecordField> shared) {
        this.userCode = userCode;
        this.shared = shared;
        userCalls = fields.slot();
        calls = fields.slot();
    }

    public boolean knows(String name) {
        return userCode.routine(name) != null;
    }

    /** Makes a file that names an unknown routine in this field a faulty one. */
    public void check(TextField name) {
        name.afterLoad(record -> {
            if (!name.get(record).isEmpty() && !knows(name.get(record))) {
                throw new MissingException(
                        Missing.Kind.ROUTINE, name.get(record), "there is no routine \"" + name.get(record) + '"');
            }
        });
    }

    /** Fails the put that has named an unknown routine. */
    public void refuseUnknown(String name) {
        if (!name.isEmpty() && !knows(name)) {
            throw new ChannelException("there is no routine \"" + name + '"');
        }
    }

    /** Calls a routine from a step, which is run again if the outcome is {@link #PENDING}. Else that is its status. */
    public long run(DbRecord record, String name) {
        UserCall userCall = userCalls.get(record);
        if (userCall == null) {
            userCall = new UserCall(
                    record, Condition.BAD_SUB, cause -> record.control().fail());
            userCalls.set(record, userCall);
        }
        Call call = calls.get(record);
        if (call != null) {
            calls.set(record, null);
            return userCall.finish() ? call.apply() : FAILED;
        }
        Routine routine = userCode.routine(name);
        if (routine == null) {
            record.raise(Condition.BAD_SUB, Severity.INVALID);
            return FAILED;
        }
        var fresh = new Call(record);
        if (userCall.run(
                () -> fresh.run(routine), routine.neverBlocks() ? null : userCode.pool(name), routine.timeout())) {
            return fresh.apply();
        } else if (record.control().isRepeating()) {
            calls.set(record, fresh);
            return PENDING;
        }
        return FAILED;
    }

    /** Calls the routine that prepares a record. The start waits for it, up to its time-out. */
    public void initialise(DbRecord record, String name) {
        Routine routine = name.isEmpty() ? null : userCode.routine(name);
        if (routine == null) {
            return;
        }
        var call = new Call(record);
        Future<?> job = userCode.pool(name).submit(() -> call.run(routine));
        try {
            job.get(TimeUnit.MILLISECONDS.convert(routine.timeout()), TimeUnit.MILLISECONDS);
            call.apply();
        } catch (ExecutionException | TimeoutException e) {
            job.cancel(true);
            LoggerFactory.getLogger(RoutineRunner.class).warn("{}.INAM failed: {}", record, e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Call implements RoutineCall {
        private final DbRecord record;
        private final Map<String, Sample> values = new HashMap<>();
        private final Set<String> changed = new HashSet<>();
        private int status;

        Call(DbRecord record) {
            this.record = record;
            for (RecordField field : shared) {
                var value = new Sample();
                field.read(record, value);
                values.put(field.name(), value);
            }
        }

        CompletionStage<?> run(Routine routine) throws IOException, InterruptedException {
            status = routine.run(this);
            return Device.DONE;
        }

        long apply() {
            try {
                for (RecordField field : shared) {
                    if (changed.contains(field.name())) {
                        field.store(record, value(field.name()));
                    }
                }
                return status;
            } catch (ChannelException unconvertible) {
                record.raise(Condition.BAD_SUB, Severity.INVALID, String.valueOf(unconvertible.getMessage()));
                return FAILED;
            }
        }

        private Sample value(String field) {
            Sample value = values.get(field);
            if (value == null) {
                throw new IllegalArgumentException("a routine has no field " + field);
            }
            return value;
        }

        @Override
        public String recordName() {
            return record.name();
        }

        @Override
        public Optional<DeviceField> field(String name) {
            return Optional.ofNullable(record.type().field(name)).map(field -> new FieldAccess(record, field));
        }

        @Override
        public Duration scanPeriod() {
            return record.engine()
                    .scans()
                    .period(record.withLock(() -> record.type().common().scan.getInt(record)));
        }

        @Override
        public double getDouble(String field) {
            return Conversions.toDouble(value(field));
        }

        @Override
        public String getString(String field) {
            return Conversions.toText(value(field), Metadata.NO_PRECISION);
        }

        @Override
        public Array getArray(String field) {
            return Conversions.toArray(value(field), value(field).type(), Integer.MAX_VALUE, 0);
        }

        @Override
        public void set(String field, Object value) {
            value(field).setValue(value);
            changed.add(field);
        }
    }
}
