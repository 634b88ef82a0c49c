package io.kicker.pvdata;

/** The kinds of change that a monitor can ask for, as bits to be combined. */
public final class Events {
    /** The value moved by more than its monitor deadband. */
    public static final int VALUE = 1;

    /** The value moved by more than its archive deadband. */
    public static final int ARCHIVE = 2;

    public static final int ALARM = 4;

    /** The {@link Metadata} changed. */
    public static final int PROPERTY = 8;

    public static final int ALL = VALUE | ARCHIVE | ALARM | PROPERTY;

    private Events() {}
}
