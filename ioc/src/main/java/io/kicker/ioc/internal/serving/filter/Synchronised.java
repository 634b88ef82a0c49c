package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code sync} filter: passes updates according to a named state, which is looked at as each one comes. */
record Synchronised(Mode mode, AtomicBoolean state) implements Filter {
    enum Mode {
        BEFORE,
        FIRST,
        LAST,
        AFTER,
        WHILE,
        UNLESS
    }

    static Synchronised of(FilterOptions options, Function<String, @Nullable AtomicBoolean> states) {
        List<String> modes = Stream.of(Mode.values())
                .map(mode -> mode.name().toLowerCase(Locale.ROOT))
                .toList();
        Optional<String> shorthand = modes.stream().filter(options::has).findFirst();
        if (shorthand.isEmpty() && !options.has("m")) {
            throw options.fault("it needs m and s, or one of " + modes);
        }
        String mode = shorthand.orElseGet(() -> options.choice("m", modes));
        String name = options.text(shorthand.orElse("s"));
        AtomicBoolean state = states.apply(name);
        if (state == null) {
            throw options.fault("there is no state named " + name);
        }
        return new Synchronised(Mode.valueOf(mode.toUpperCase(Locale.ROOT)), state);
    }

    @Override
    public Predicate<Sample> start() {
        return new Predicate<>() {
            private final Sample spare = new Sample();
            private @Nullable Sample previous;
            private boolean wasSet;

            @Override
            public boolean test(Sample update) {
                if ((update.events() & Events.PROPERTY) != 0) {
                    return true;
                }
                boolean isSet = state.get();
                boolean rose = isSet && !wasSet;
                boolean fell = wasSet && !isSet;
                wasSet = isSet;
                return switch (mode) {
                    case WHILE -> isSet;
                    case UNLESS -> !isSet;
                    case FIRST -> rose;
                    case AFTER -> fell;
                    case BEFORE -> swapForPrevious(update) && rose;
                    case LAST -> swapForPrevious(update) && fell;
                };
            }

            /** Says whether there was one. */
            private boolean swapForPrevious(Sample update) {
                if (previous == null) {
                    previous = new Sample().copyFrom(update);
                    return false;
                }
                spare.copyFrom(update);
                update.copyFrom(previous);
                previous.copyFrom(spare);
                return true;
            }
        };
    }
}
