package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Metadata.Range;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A device with what it said of itself, so that it need not be asked under a lock.
 *
 * @param initial what {@link Device#readInitial} gave
 */
record ConnectedDevice(
        Device device,
        boolean raw,
        Range rawRange,
        boolean blocks,
        Duration timeout,
        int queueSize,
        @Nullable Sample initial) {

    static ConnectedDevice of(Device device, DeviceLink link) throws InterruptedException {
        return new ConnectedDevice(
                device,
                device.isRaw(),
                device.rawRange(),
                !device.neverBlocks(),
                device.timeout(),
                device.interruptQueueSize(),
                initialOf(device, link));
    }

    private static @Nullable Sample initialOf(Device device, DeviceLink link) throws InterruptedException {
        var initial = new Sample();
        try {
            return link.isOutput() && device.readInitial(initial) ? initial : null;
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(ConnectedDevice.class)
                    .warn("{} starts undefined: {}", link.recordName(), e.toString());
            return null;
        }
    }

    /** The field that a sample is for, by the result of the stage that brought it. */
    Transferred fieldOf(@Nullable Object result) {
        if (result instanceof Transferred chosen) {
            return chosen;
        }
        return raw ? Transferred.RVAL : Transferred.VAL;
    }
}
