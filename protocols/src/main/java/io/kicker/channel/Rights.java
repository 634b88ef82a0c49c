package io.kicker.channel;

/** What a caller may do with a channel. Processing counts as writing. */
public enum Rights {
    NONE,
    READ,
    READ_WRITE;

    public boolean canRead() {
        return this != NONE;
    }

    public boolean canWrite() {
        return this == READ_WRITE;
    }
}
