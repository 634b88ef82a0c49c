package io.kicker.ioc.internal.control.autosave;

/** How saving or restoring is going, as {@code save_restoreStatus.db} shows it. */
record SaveStatus(int state, String text) {
    // The states of its mbbo records, from the worst.
    static final int FAILURE = 1;
    static final int WARNING = 2;
    static final SaveStatus OK = new SaveStatus(4, "Ok");
    static final SaveStatus UNKNOWN = new SaveStatus(0, "Status unknown");

    SaveStatus orWorse(SaveStatus other) {
        return other.state < state ? other : this;
    }

    /** No warning if the count is 0. */
    static SaveStatus ofMissing(int count, String done) {
        return count == 0 ? OK : new SaveStatus(WARNING, count + (count == 1 ? " value not " : " values not ") + done);
    }
}
