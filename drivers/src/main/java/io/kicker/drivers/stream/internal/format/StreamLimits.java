package io.kicker.drivers.stream.internal.format;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;

/** The limits of protocol files, and of the messages that they make and match. */
public final class StreamLimits {
    public static final Limit FILE = Limit.of("EPICS_KICKER_MAX_STREAM_FILE_BYTES", 4 << 20, 1 << 28);

    /** A few variables or protocols that each name the one before twice would otherwise fill the heap. */
    public static final Limit EXPANSION = Limit.of("EPICS_KICKER_MAX_STREAM_EXPANSION", 1_000_000);

    public static final Limit MESSAGE = Limit.of("EPICS_KICKER_MAX_STREAM_MESSAGE_BYTES", 64 << 20, 1 << 29);

    /** Counted in steps and not in time, so that the same input always has the same result. */
    public static final Limit MATCH_STEPS = Limit.of("EPICS_KICKER_MAX_STREAM_MATCH_STEPS", 10_000_000);

    static final int PARTS = 1000;

    /** A precision, and a width in output. */
    static final int FIELD = 10_000;

    static final int REGEX_LENGTH = 10_000;

    private final Settings settings;
    private final int longestMessage;

    /** The limits as one IOC's settings have them. */
    public StreamLimits(Settings settings) {
        this.settings = settings;
        longestMessage = settings.get(MESSAGE);
    }

    public int get(Limit limit) {
        return settings.get(limit);
    }

    public String describe(Limit limit, String unit) {
        return settings.describe(limit, unit);
    }

    /** Refuses a message that has grown too long. */
    public void checkLength(CharSequence message) {
        if (message.length() > longestMessage) {
            throw new FormatException("the message is longer than " + describe(MESSAGE, "bytes"));
        }
    }
}
