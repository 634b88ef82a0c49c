package io.kicker.drivers.stream.internal.protocol;

import java.util.Locale;

/** The occasions for which a protocol may have other commands. */
public enum Handler {
    INIT,
    MISMATCH,
    WRITE_TIMEOUT,
    REPLY_TIMEOUT,
    READ_TIMEOUT;

    /** As a protocol file has it: {@code @replytimeout}. */
    @Override
    public String toString() {
        return "@" + name().toLowerCase(Locale.ROOT).replace("_", "");
    }
}
