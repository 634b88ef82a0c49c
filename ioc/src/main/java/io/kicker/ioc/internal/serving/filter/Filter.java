package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import java.util.function.Predicate;

/** One filter with its settings. It has no state, so any thread may use it. */
sealed interface Filter {
    /** Decides which updates a subscriber gets. */
    @FunctionalInterface
    non-sealed interface Selector extends Filter {
        /** Begins a subscription. The test keeps that subscription's state, and may put an earlier update into the sample. */
        Predicate<Sample> start();
    }

    /** Changes each value, whether it is read or sent as an update. */
    non-sealed interface Converter extends Filter {
        Description describe(Description input);

        void convert(Sample sample);
    }
}
