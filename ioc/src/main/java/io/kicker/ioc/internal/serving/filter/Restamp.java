package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;

/** The {@code ts} filter without settings: stamps each value with the time at which it is read. */
record Restamp(Clock clock) implements Filter {

    @Override
    public void convert(Sample sample) {
        sample.setTime(clock.epochNanos(), sample.userTag());
    }
}
