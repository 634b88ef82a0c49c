package io.kicker.ca.shared;

/** The first field of a {@link CaHeader}, and the constants that particular commands carry in the others. */
public final class CaCommand {
    public static final int VERSION = 0;
    public static final int EVENT_ADD = 1;
    public static final int EVENT_CANCEL = 2;
    public static final int READ = 3;
    public static final int WRITE = 4;
    public static final int SEARCH = 6;
    public static final int EVENTS_OFF = 8;
    public static final int EVENTS_ON = 9;
    public static final int READ_SYNC = 10;
    public static final int ERROR = 11;
    public static final int CLEAR_CHANNEL = 12;
    public static final int BEACON = 13;
    public static final int NOT_FOUND = 14;
    public static final int READ_NOTIFY = 15;
    public static final int REPEATER_CONFIRM = 17;
    public static final int CREATE_CHAN = 18;
    public static final int WRITE_NOTIFY = 19;
    public static final int CLIENT_NAME = 20;
    public static final int HOST_NAME = 21;
    public static final int ACCESS_RIGHTS = 22;
    public static final int ECHO = 23;
    public static final int REPEATER_REGISTER = 24;
    public static final int CREATE_CH_FAIL = 26;
    public static final int SERVER_DISCONN = 27;

    /** The 13 of 4.13. */
    public static final int MINOR_VERSION = 13;

    /** A search's data type, if a miss is to go unanswered. */
    public static final int DONT_REPLY = 5;

    /** A search's data type, if a miss over TCP is to be answered. */
    public static final int DO_REPLY = 10;

    /** The data type of a datagram's VERSION, if its first parameter is a sequence number. */
    public static final int SEQUENCE_VALID = 1;

    /** The address in a search reply that means "where this reply came from". */
    public static final int SENDERS_ADDRESS = -1;

    private CaCommand() {}
}
