package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** {@code asynInt32TimeSeries} and its like: a waveform that collects values, as RARM commands, until it is full. */
final class TimeSeriesDevice extends AsynDevice {
    private static final int ERASE_AND_START = 1;
    private static final int STOP = 2;
    private static final int START = 3;

    private final DeviceField rarm = field("RARM");
    private final DeviceField busy = field("BUSY");
    private final DeviceField proc = field("PROC");
    private final int capacity = link.capacity();
    private final List<Object> values = new ArrayList<>();
    private boolean collecting;
    private Alarm alarm = Alarm.NONE;

    TimeSeriesDevice(DeviceLink link, Parameter parameter) {
        super(link, parameter, false);
    }

    @Override
    void started() {
        parameter.listen(value -> {
            if (fills(value)) {
                proc.putAndProcess(value.setInteger(ScalarType.INT, 1));
            }
        });
    }

    @Override
    public void interruptsWanted(boolean wanted) {}

    /** A series is no value that an instrument could show. */
    @Override
    public void afterPut(String name) {}

    private synchronized boolean fills(Sample value) {
        if (!collecting) {
            return false;
        } else if (hasNoValue(value)) {
            alarm = value.alarm();
            return false;
        }
        values.add(value.value());
        collecting = values.size() < capacity;
        return !collecting;
    }

    @Override
    public CompletionStage<?> startRead(Sample into) {
        boolean isBusy = obey((int) rarm.getLong(), into);
        rarm.setAndPost(new Sample().setInteger(ScalarType.INT, 0));
        busy.setAndPost(new Sample().setInteger(ScalarType.INT, isBusy ? 1 : 0));
        return DONE;
    }

    private synchronized boolean obey(int command, Sample into) {
        if (command == ERASE_AND_START) {
            values.clear();
            alarm = Alarm.NONE;
        }
        boolean starts = command == ERASE_AND_START || command == START;
        collecting = (collecting || starts) && command != STOP && values.size() < capacity;
        ScalarType type = link.valueType().isInteger() ? ScalarType.LONG : ScalarType.DOUBLE;
        into.setArray(Array.of(type, values)).setAlarm(alarm);
        return collecting;
    }
}
