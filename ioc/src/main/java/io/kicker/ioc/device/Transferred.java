package io.kicker.ioc.device;

/**
 * The field that a device's sample is for. A device that chooses for each transfer completes its stage with one of
 * these. With any other result, {@link Device#isRaw} decides.
 */
public enum Transferred {
    /** The record takes the value as it is. */
    VAL,
    /** The record converts the value. In a type that has no RVAL, this is the same as {@link #VAL}. */
    RVAL,
    /** The record keeps its value, and takes only the sample's alarm. */
    NOTHING
}
