package io.kicker.services.console.internal;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Union;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An NTNDArray's picture, at a size that a card can show. */
record Thumbnail(Array pixels, Axis x, Axis y, Axis colour) {
    private static final int LONGEST_SIDE = 400;
    private static final int RGB = 3;

    /** @param stride how far apart in the array two neighbours along this axis lie */
    record Axis(int size, int stride) {}

    /** Empty unless the value is a whole, uncompressed picture, grey or in one of areaDetector's three RGB layouts. */
    static Optional<Thumbnail> of(Structure value) {
        if (!NormativeTypes.is(value.type(), "NTNDArray")
                || !(member(value, "value") instanceof Array pixels)
                || !(pixels.elementType() instanceof ScalarType type && (type.isInteger() || type.isFloating()))
                || (member(value, "codec.name") instanceof String codec && !codec.isEmpty())) {
            return Optional.empty();
        }
        var axes = new ArrayList<Axis>();
        long count = 1;
        for (Structure dimension : structures(value, "dimension")) {
            int size = member(dimension, "size") instanceof Number number ? number.intValue() : 0;
            axes.add(new Axis(size, (int) count));
            count *= size;
            if (size < 1 || count > pixels.length()) {
                return Optional.empty();
            }
        }
        int place = axes.size() == 3 ? colourAxis(value, axes) : -1;
        Axis colour = place < 0 ? new Axis(1, 0) : axes.remove(place);
        return axes.size() == 2
                ? Optional.of(new Thumbnail(pixels, axes.get(0), axes.get(1), colour))
                : Optional.empty();
    }

    /** ColorMode is 2, 3 or 4 for colours along the first, second or third axis. Without it, the sizes must tell. */
    private static int colourAxis(Structure value, List<Axis> axes) {
        List<Integer> sizes = axes.stream().map(Axis::size).toList();
        for (Structure attribute : structures(value, "attribute")) {
            if ("ColorMode".equals(member(attribute, "name")) && member(attribute, "value") instanceof Number mode) {
                int place = mode.intValue() - 2;
                return place >= 0 && place < sizes.size() && sizes.get(place) == RGB ? place : -1;
            }
        }
        return sizes.indexOf(RGB);
    }

    private static @Nullable Object member(Structure structure, String path) {
        Object value = structure.has(path) ? structure.get(path) : null;
        return value instanceof Union union ? union.value() : value instanceof Any any ? any.value() : value;
    }

    private static List<Structure> structures(Structure value, String name) {
        return member(value, name) instanceof Array array
                ? array.toList().stream()
                        .filter(Structure.class::isInstance)
                        .map(Structure.class::cast)
                        .toList()
                : List.of();
    }

    /**
     * Its rows as bytes in Base64, from black at the lowest value to white at the highest. Each pixel is the brightest of
     * the square that it stands for, so that a small spot is not lost.
     */
    Map<String, Object> draw() {
        int step = (Math.max(x.size, y.size) - 1) / LONGEST_SIDE + 1;
        int columns = (x.size - 1) / step + 1;
        int rows = (y.size - 1) / step + 1;
        var brightest = new double[rows * columns * colour.size];
        Arrays.fill(brightest, Double.NEGATIVE_INFINITY);
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < y.size; row++) {
            for (int column = 0; column < x.size; column++) {
                int square = (row / step * columns + column / step) * colour.size;
                for (int part = 0; part < colour.size; part++) {
                    double level = pixels.getDouble(row * y.stride + column * x.stride + part * colour.stride);
                    if (Double.isFinite(level)) {
                        low = Math.min(low, level);
                        high = Math.max(high, level);
                        brightest[square + part] = Math.max(brightest[square + part], level);
                    }
                }
            }
        }
        var bytes = new byte[brightest.length];
        for (int i = 0; i < bytes.length; i++) {
            // A picture of one positive value, such as a saturated one, is shown white and not black.
            double share = high > low ? (brightest[i] - low) / (high - low) : Math.signum(brightest[i]);
            bytes[i] = (byte) Math.round(255 * Math.max(0, share));
        }
        return Json.object(
                "columns", columns,
                "rows", rows,
                "colours", colour.size,
                "low", low,
                "high", high,
                "bytes", Base64.getEncoder().encodeToString(bytes));
    }
}
