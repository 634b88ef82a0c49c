package io.kicker.ioc.internal.record.detector;

import io.kicker.pvdata.Structure;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A plug-in of any kind. It shows each frame and its statistics to whichever records it has, counts it as a file
 * plug-in would, and passes it on. Only a region of interest changes it.
 */
final class ArrayPlugin extends ArrayPort {
    /** The conversions of a FILE_TEMPLATE, for the path, the name and the number. */
    private static final Pattern CONVERSION = Pattern.compile("%s|%(0?)(\\d{0,2})(?:\\.(\\d{1,2}))?d");

    /**
     * What a script has said about a plug-in.
     *
     * @param pvName that of its NTNDArray, or empty
     */
    record Setup(String type, int queueSize, String pvName, Consumer<Structure> image) {}

    private final Setup setup;

    /** A camera sends the same frame until its settings change, so the last region is kept with what it was cut from. */
    private @Nullable Frame region;

    private List<Object> regionCause = List.of();

    ArrayPlugin(String name, Setup setup, Callbacks callbacks, List<ArrayPlugin> plugins) {
        super(name, callbacks, plugins);
        this.setup = setup;
        set("PLUGIN_TYPE", setup.type);
        set("PV_NAME", setup.pvName);
        set("QUEUE_SIZE", setup.queueSize);
        set("QUEUE_FREE", setup.queueSize);
        set("MAX_THREADS", 1);
    }

    @Override
    void written(String key) {
        switch (key) {
            case "QUEUE_SIZE" -> set("QUEUE_FREE", integer(key));
            // No directory is looked at, and clients refuse to start if this is 0.
            case "FILE_PATH" -> set("FILE_PATH_EXISTS", text(key).isEmpty() ? 0 : 1);
            case "CAPTURE" -> {
                if (isOn(key) && isOn("WRITE_MODE")) {
                    set("NUM_CAPTURED", 0);
                    nameFile();
                } else {
                    set(key, 0);
                }
            }
            case "WRITE_FILE" -> {
                if (isOn(key) && !isOn("WRITE_MODE")) {
                    nameFile();
                }
            }
            default -> {}
        }
    }

    void take(Frame given, int uniqueId, Instant time) {
        Frame frame = setup.type.equals("NDPluginROI") ? regionOf(given) : given;
        showSize(frame.settings());
        showIdentity(uniqueId, time);
        set("DATA_TYPE", frame.settings().dataType());
        set("STD_ARRAY_DATA", frame.pixels());
        if (isOn("COMPUTE_STATISTICS")) {
            set("MIN_VALUE", frame.statistics().getMin());
            set("MAX_VALUE", frame.statistics().getMax());
            set("MEAN_VALUE", frame.statistics().getAverage());
            set("TOTAL", frame.statistics().getSum());
            set("NET", frame.statistics().getSum());
        }
        if (isOn("COMPUTE_CENTROID")) {
            set("CENTROIDX_VALUE", frame.centroidX());
            set("CENTROIDY_VALUE", frame.centroidY());
        }
        if (!setup.pvName.isEmpty()) {
            callbacks.add(() -> setup.image.accept(frame.toNdArray(uniqueId, time)));
        }
        if (isOn("CAPTURE")) {
            if (increment("NUM_CAPTURED") >= integer("NUM_CAPTURE") && isOn("NUM_CAPTURE")) {
                set("CAPTURE", 0);
            }
        } else if (isOn("AUTO_SAVE") && !isOn("WRITE_MODE")) {
            nameFile();
        }
        increment("ARRAY_COUNTER");
        passOn(frame, uniqueId, time);
    }

    private Frame regionOf(Frame frame) {
        Frame.Span x = span("DIM0_", frame.settings().width());
        Frame.Span y = span("DIM1_", frame.settings().height());
        List<Object> cause = List.of(frame, x, y);
        if (region == null || !cause.equals(regionCause)) {
            region = frame.cut(x, y);
            regionCause = cause;
        }
        return region;
    }

    private Frame.Span span(String dimension, int length) {
        set(dimension + "MAX_SIZE", length);
        if (!isOn(dimension + "ENABLE")) {
            return new Frame.Span(0, length, 1);
        }
        int size = isOn(dimension + "AUTO_SIZE") ? length : integer(dimension + "SIZE");
        return Frame.Span.within(length, integer(dimension + "MIN"), size, integer(dimension + "BIN"));
    }

    /** Shows the name of the file that would be written. */
    private void nameFile() {
        String path = text("FILE_PATH").replaceFirst("(?<=[^/\\\\])$", "/");
        var texts = new ArrayDeque<>(List.of(path, text("FILE_NAME")));
        set("FULL_FILE_NAME", CONVERSION.matcher(text("FILE_TEMPLATE")).replaceAll(conversion -> {
            if (conversion.group().equals("%s")) {
                return Matcher.quoteReplacement(texts.isEmpty() ? "" : texts.remove());
            }
            String digits = Objects.requireNonNullElse(
                    conversion.group(3), conversion.group(1).isEmpty() ? "" : conversion.group(2));
            String number = String.valueOf(integer("FILE_NUMBER"));
            return "0".repeat(Math.max(0, Integer.parseInt("0" + digits) - number.length())) + number;
        }));
        if (isOn("AUTO_INCREMENT")) {
            increment("FILE_NUMBER");
        }
    }
}
