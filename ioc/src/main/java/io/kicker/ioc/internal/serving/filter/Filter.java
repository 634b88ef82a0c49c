package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import java.util.function.Predicate;

/** One filter with its settings. It has no state, so any thread may use it. */
interface Filter {
    /** What comes out of it. */
    default Description describe(Description input) {
        return input;
    }

    /** Changes a value that was read. */
    default void convert(Sample sample) {}

    /**
     * Begins a subscription. The test filters each update in place, and says whether it is to be sent. It keeps that
     * subscription's state, and may put an earlier update into the sample.
     */
    default Predicate<Sample> start() {
        return update -> {
            convert(update);
            return true;
        };
    }
}
