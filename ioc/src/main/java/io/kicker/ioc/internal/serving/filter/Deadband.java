package io.kicker.ioc.internal.serving.filter;

import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.List;
import java.util.function.Predicate;

/** The {@code dbnd} filter: passes a number that has moved by more than a width, or a percentage, since the last one. */
record Deadband(double size, boolean relative) implements Filter {
    private static final int CHANGES = Events.VALUE | Events.ARCHIVE;
    private static final List<String> MODES = List.of("abs", "rel");

    static Deadband of(FilterOptions options) {
        String mode = options.choice("m", MODES);
        String key = MODES.stream().filter(options::has).findFirst().orElse("d");
        return new Deadband(options.number(key, 0), (key.equals("d") ? mode : key).equals("rel"));
    }

    @Override
    public Predicate<Sample> start() {
        return new Predicate<>() {
            private double centre = Double.NaN;
            private double width = size;

            @Override
            public boolean test(Sample update) {
                if (update.isArray() || update.type() == STRING) {
                    return true;
                }
                double value = update.getDouble();
                boolean moved = distance(centre, value) > width;
                if (!moved && (update.events() & ~CHANGES) == 0) {
                    return false;
                }
                centre = moved ? value : centre;
                // The sign is kept, as in Base, where a relative band below zero therefore stops nothing.
                width = relative ? value * size / 100 : size;
                return true;
            }
        };
    }

    private static double distance(double from, double to) {
        if (Double.isFinite(from) && Double.isFinite(to)) {
            return Math.abs(to - from);
        }
        return Double.compare(from, to) == 0 ? 0 : Double.POSITIVE_INFINITY;
    }
}
