package io.kicker.ioc.internal.record.detector;

import io.kicker.ioc.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes frames, one for each exposure, with the parameters of {@code ADBase.template}. */
final class Camera extends ArrayPort {
    private static final double SHORTEST_FRAME_SECONDS = 0.001;

    // The choices of IMAGE_MODE.
    private static final int SINGLE = 0;
    private static final int MULTIPLE = 1;

    // The choices of STATUS.
    private static final int IDLE = 0;
    private static final int ACQUIRING = 1;
    private static final int ABORTED = 10;

    /** @param dataType areaDetector's number for it */
    record Sensor(int width, int height, int dataType) {}

    private final Sensor sensor;
    private Frame.Settings settings;
    private @Nullable Frame last;
    private Clock.@Nullable Timer exposure;

    /** Tells the timer of an acquisition that was stopped from that of the next. */
    private int acquisitions;

    Camera(String name, Sensor sensor, Callbacks callbacks, List<ArrayPlugin> plugins) {
        super(name, callbacks, plugins);
        this.sensor = sensor;
        set("MANUFACTURER", "Kicker");
        set("MODEL", "Simulated detector");
        set("MAX_SIZE_X", sensor.width);
        set("MAX_SIZE_Y", sensor.height);
        set("SIZE_X", sensor.width);
        set("SIZE_Y", sensor.height);
        set("DATA_TYPE", sensor.dataType);
        set("GAIN", 1.0);
        settings = readSettings();
        showSize(settings);
    }

    @Override
    void written(String key) {
        if (!key.equals("ACQUIRE")) {
            Frame.Settings before = settings;
            settings = readSettings();
            if (!settings.equals(before)) {
                showSize(settings);
            }
        } else if (isOn(key) && exposure == null) {
            set("ACQUIRE_BUSY", 1);
            set("NIMAGES_COUNTER", 0);
            set("STATUS", ACQUIRING);
            set("STATUS_MESSAGE", "Acquiring data");
            acquisitions++;
            expose(callbacks.clock().nanoTime(), number("ACQ_TIME"));
        } else if (!isOn(key) && exposure != null) {
            exposure.cancel();
            end(integer("IMAGE_MODE") > MULTIPLE ? IDLE : ABORTED);
        }
    }

    private Frame.Settings readSettings() {
        return new Frame.Settings(
                pixels("X", sensor.width), pixels("Y", sensor.height), integer("DATA_TYPE"), number("GAIN"));
    }

    /** Keeps the region on the sensor, and gives its size after binning. */
    private int pixels(String axis, int most) {
        var span = Frame.Span.within(most, integer("MIN_" + axis), integer("SIZE_" + axis), integer("BIN_" + axis));
        set("MIN_" + axis, span.start());
        set("SIZE_" + axis, span.size());
        set("BIN_" + axis, span.bin());
        return span.bins();
    }

    /** Counts from when the last frame was due, so that small delays do not add up. */
    private void expose(long from, double seconds) {
        long now = callbacks.clock().nanoTime();
        double length = seconds > SHORTEST_FRAME_SECONDS ? Math.min(seconds, 1e6) : SHORTEST_FRAME_SECONDS;
        long due = now + Math.max(0, from - now + Math.round(length * 1e9));
        int acquisition = acquisitions;
        exposure = callbacks.after((double) (due - now) / 1e9, () -> {
            synchronized (callbacks) {
                if (exposure != null && acquisition == acquisitions) {
                    takeFrame(due);
                }
            }
        });
    }

    private void takeFrame(long due) {
        int taken = increment("NIMAGES_COUNTER");
        int uniqueId = increment("ARRAY_COUNTER");
        Instant time = Instant.EPOCH.plusNanos(callbacks.clock().epochNanos());
        set("NEXPOSURES_COUNTER", 1);
        showIdentity(uniqueId, time);
        if (isOn("ARRAY_CALLBACKS")) {
            last = last != null && last.settings().equals(settings) ? last : Frame.of(settings);
            passOn(last, uniqueId, time);
        }
        int mode = integer("IMAGE_MODE");
        if (mode == SINGLE || (mode == MULTIPLE && taken >= integer("NIMAGES"))) {
            end(IDLE);
        } else {
            expose(due, Math.max(number("ACQ_TIME"), number("ACQ_PERIOD")));
        }
    }

    /** ACQUIRE_BUSY is last, as it completes the put that began the acquisition. */
    private void end(int status) {
        exposure = null;
        set("STATUS", status);
        set("STATUS_MESSAGE", status == IDLE ? "Waiting for acquisition" : "Acquisition aborted");
        set("ACQUIRE", 0);
        set("ACQUIRE_BUSY", 0);
    }
}
