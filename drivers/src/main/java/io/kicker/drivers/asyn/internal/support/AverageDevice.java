package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * {@code asynInt32Average} and {@code asynFloat64Average}: the mean of the values since the record was last processed. With
 * {@code I/O Intr}, it is processed whenever SVAL values have come.
 */
final class AverageDevice extends NumberDevice {
    private static final Alarm NO_VALUES = new Alarm(Severity.INVALID, Condition.UDF, "no values since the last mean");

    private final DeviceField wanted = field("SVAL");
    private volatile boolean interrupting;
    private double sum;
    private long count;
    private Alarm failure = Alarm.NONE;

    AverageDevice(DeviceLink link, Parameter parameter, Scale scale) {
        super(link, parameter, scale);
    }

    @Override
    void started() {
        parameter.listen(this::hear);
    }

    @Override
    public void interruptsWanted(boolean isWanted) {
        interrupting = isWanted;
    }

    private void hear(Sample value) {
        boolean failed = hasNoValue(value);
        if (!failed && isRaw()) {
            scale.toRecord(value);
        }
        long values = add(value, failed);
        if (interrupting && (failed || values >= Math.round(wanted.getDouble()))) {
            takeMean(value);
            interrupt(value);
        }
    }

    private synchronized long add(Sample value, boolean failed) {
        failure = value.alarm();
        if (!failed) {
            sum += value.getDouble();
            count++;
        }
        return count;
    }

    private synchronized void takeMean(Sample into) {
        into.setDouble(sum / (double) count).setAlarm(count == 0 && failure.equals(Alarm.NONE) ? NO_VALUES : failure);
        sum = 0;
        count = 0;
    }

    @Override
    void toRecord(Sample mean) {
        if (isRaw()) {
            mean.setInteger(ScalarType.INT, (int) (mean.getDouble() + Math.copySign(0.5, mean.getDouble())));
        } else {
            scale.toRecord(mean);
        }
    }

    @Override
    public CompletionStage<?> startRead(Sample into) {
        takeMean(into);
        return hasNoValue(into) ? CompletableFuture.completedStage(Transferred.NOTHING) : take(DONE, into);
    }
}
