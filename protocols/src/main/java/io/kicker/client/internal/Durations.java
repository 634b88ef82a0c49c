package io.kicker.client.internal;

import java.math.BigDecimal;
import java.time.Duration;

/** Writes times for messages. */
final class Durations {
    private Durations() {}

    static String text(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }
}
