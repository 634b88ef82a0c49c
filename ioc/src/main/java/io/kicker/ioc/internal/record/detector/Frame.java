package io.kicker.ioc.internal.record.detector;

import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A synthetic image: a round spot in the middle, whose peak is 100 times the gain. */
record Frame(Settings settings, Array pixels, DoubleSummaryStatistics statistics, double centroidX, double centroidY) {
    /** In the order of areaDetector's data types. */
    private static final List<ScalarType> TYPES = List.of(
            ScalarType.BYTE,
            ScalarType.UBYTE,
            ScalarType.SHORT,
            ScalarType.USHORT,
            ScalarType.INT,
            ScalarType.UINT,
            ScalarType.LONG,
            ScalarType.ULONG,
            ScalarType.FLOAT,
            ScalarType.DOUBLE);

    /** All that the pixels depend on. */
    record Settings(int width, int height, int dataType, double gain) {
        ScalarType type() {
            return TYPES.get(Math.max(0, Math.min(dataType, TYPES.size() - 1)));
        }

        long bytes() {
            return (long) width * height * type().width();
        }

        double saturation() {
            return Math.scalb(1.0, Byte.SIZE * type().width() - (type().isUnsigned() ? 0 : 1)) - 1;
        }
    }

    /** One side of a region. */
    record Span(int start, int size, int bin) {
        /** The nearest to what is asked for that fits in a side of some length. */
        static Span within(int length, int start, int size, int bin) {
            int first = Math.max(0, Math.min(start, length - 1));
            int pixels = Math.max(1, Math.min(size, length - first));
            return new Span(first, pixels, Math.max(1, Math.min(bin, pixels)));
        }

        int bins() {
            return size / bin;
        }
    }

    static Frame of(Settings settings) {
        ScalarType type = settings.type();
        double peak = settings.gain > 0 ? Math.min(100 * settings.gain, settings.saturation()) : 0;
        double sigma = Math.min(settings.width, settings.height) / 8.0;
        double[] columns = bell(settings.width, sigma);
        double[] rows = bell(settings.height, sigma);
        double[] values = new double[rows.length * columns.length];
        Arrays.setAll(values, i -> {
            double value = peak * rows[i / columns.length] * columns[i % columns.length];
            return type.isFloating() ? value : Math.rint(value);
        });
        return of(settings, values);
    }

    private static Frame of(Settings settings, double[] values) {
        Array pixels = Conversions.convert(Array.wrap(ScalarType.DOUBLE, values), settings.type(), 0);
        DoubleSummaryStatistics statistics = Arrays.stream(values).summaryStatistics();
        double x = 0;
        double y = 0;
        for (int i = 0; i < values.length; i++) {
            int row = i / settings.width;
            x += values[i] * (i % settings.width);
            y += values[i] * row;
        }
        double total = statistics.getSum() > 0 ? statistics.getSum() : 1;
        return new Frame(settings, pixels, statistics, x / total, y / total);
    }

    /** A region, in which each pixel is the sum of a bin. */
    Frame cut(Span x, Span y) {
        var region = new Settings(x.bins(), y.bins(), settings.dataType, settings.gain);
        double[] values = new double[x.bins() * y.bins()];
        for (int row = 0; row < y.bins() * y.bin; row++) {
            for (int column = 0; column < x.bins() * x.bin; column++) {
                values[row / y.bin * x.bins() + column / x.bin] +=
                        Conversions.toDouble(pixels, (y.start + row) * settings.width + x.start + column);
            }
        }
        Arrays.setAll(values, i -> Math.min(values[i], region.saturation()));
        return of(region, values);
    }

    private static double[] bell(int length, double sigma) {
        int middle = length / 2;
        return IntStream.range(0, length)
                .mapToDouble(i -> Math.exp(-Math.pow((i - middle) / sigma, 2) / 2))
                .toArray();
    }

    Structure toNdArray(int uniqueId, Instant time) {
        Structure stamp = TimeStamps.toStructure(time);
        return NormativeTypes.ndArray()
                .defaultValue()
                .with("value", pixels)
                .with("dimension", List.of(dimension(settings.width), dimension(settings.height)))
                .with("attribute", List.of(Map.of("name", "ColorMode", "value", 0)))
                .with("compressedSize", settings.bytes())
                .with("uncompressedSize", settings.bytes())
                .with("uniqueId", uniqueId)
                .with("dataTimeStamp", stamp)
                .with("timeStamp", stamp);
    }

    private static Map<String, Integer> dimension(int size) {
        return Map.of("size", size, "fullSize", size, "binning", 1);
    }
}
