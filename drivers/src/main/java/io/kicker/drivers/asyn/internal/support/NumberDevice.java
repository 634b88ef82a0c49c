package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Metadata.Range;

/** {@code asynInt32}, {@code asynInt64}, {@code asynUInt32Digital} and {@code asynFloat64}. */
class NumberDevice extends AsynDevice {
    final Scale scale;

    /** What one of those DTYPs does to a number between the port and the record. */
    interface Scale {
        void toRecord(Sample value);

        default void toPort(Sample value) {}

        default boolean isRaw() {
            return false;
        }

        default Range rawRange() {
            return Range.UNSET;
        }

        /** Sets the fields of the record that the link decides. */
        default void prepare() {}
    }

    NumberDevice(DeviceLink link, Parameter parameter, Scale scale) {
        super(link, parameter, link.isOutput());
        this.scale = scale;
    }

    @Override
    void started() {
        scale.prepare();
    }

    @Override
    void toRecord(Sample value) {
        scale.toRecord(value);
    }

    @Override
    void toPort(Sample value) {
        scale.toPort(value);
    }

    @Override
    boolean wantsFirstValue() {
        return true;
    }

    @Override
    public boolean isRaw() {
        return scale.isRaw();
    }

    @Override
    public Range rawRange() {
        return scale.rawRange();
    }
}
