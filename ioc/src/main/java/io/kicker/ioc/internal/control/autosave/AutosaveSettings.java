package io.kicker.ioc.internal.control.autosave;

import java.time.Duration;

/** What the {@code save_restoreSet_} commands change. The defaults are those of the autosave module. */
public final class AutosaveSettings {
    /** The copies are numbered with one digit. */
    static final int MAX_SEQUENCE_FILES = 10;

    private static final int LEAST_SEQUENCE_SECONDS = 10;

    volatile int sequenceFiles = 3;
    volatile Duration sequencePeriod = Duration.ofMinutes(1);
    volatile Duration datedPeriod = Duration.ZERO;
    volatile boolean datedBackups = true;
    volatile boolean incompleteSets = true;
    volatile boolean statusPvs = true;

    /** As chmod takes them, or negative for those that a file has. */
    volatile int permissions = -1;

    AutosaveSettings() {}

    public void setSequenceFiles(int count) {
        sequenceFiles = Math.max(0, Math.min(count, MAX_SEQUENCE_FILES));
    }

    public void setSequencePeriod(int seconds) {
        sequencePeriod = Duration.ofSeconds(Math.max(seconds, LEAST_SEQUENCE_SECONDS));
    }

    public void setDatedPeriod(int minutes) {
        datedPeriod = Duration.ofMinutes(Math.max(minutes, 0));
    }

    public void setDatedBackups(boolean dated) {
        datedBackups = dated;
    }

    public void setIncompleteSets(boolean allowed) {
        incompleteSets = allowed;
    }

    public void setStatusPvs(boolean used) {
        statusPvs = used;
    }

    public void setPermissions(int mode) {
        permissions = mode;
    }
}
