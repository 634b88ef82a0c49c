package io.kicker.ioc.shared.output;

/** What a line is about, by which a sink chooses those that it takes. */
public enum Topic {
    /** What the shell answers and echoes, and TPRO's lines. */
    RESULTS,
    /** What records and drivers mean for standard output. */
    STDOUT,
    /** The log, the shell's errors, and what records and drivers mean for standard error. */
    ERRORS,
    TRAPPED_WRITES
}
