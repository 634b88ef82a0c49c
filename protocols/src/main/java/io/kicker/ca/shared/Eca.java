package io.kicker.ca.shared;

/** The status codes that travel between client and server. */
public final class Eca {
    public static final int NORMAL = 1;
    public static final int ALLOCMEM = 48;
    public static final int TOLARGE = 72;
    public static final int BADTYPE = 114;
    public static final int INTERNAL = 142;
    public static final int GETFAIL = 152;
    public static final int PUTFAIL = 160;
    public static final int ADDFAIL = 168;
    public static final int BADCOUNT = 176;
    public static final int BADSTR = 186;
    public static final int DISCONN = 192;
    public static final int BADMONID = 242;
    public static final int DEFUNCT = 278;
    public static final int BADMASK = 330;
    public static final int PUTCBINPROG = 362;
    public static final int NORDACCESS = 368;
    public static final int NOWTACCESS = 376;
    public static final int NOCONVERT = 400;
    public static final int BADCHID = 410;
    public static final int SMALL_CLIENT = 464;

    private Eca() {}

    /** What a status means, for a message to the user. */
    public static String describe(int status) {
        return switch (status) {
            case NORMAL -> "done";
            case ALLOCMEM -> "the server has no room for the request";
            case TOLARGE, SMALL_CLIENT -> "the value is too large to send";
            case BADTYPE -> "the data type is not valid";
            case INTERNAL -> "the server could not make sense of the request";
            case GETFAIL -> "the read failed";
            case PUTFAIL -> "the write failed";
            case ADDFAIL -> "the subscription failed";
            case BADCOUNT -> "the element count is not valid";
            case BADSTR -> "the string is not valid";
            case DISCONN -> "the channel is disconnected";
            case BADMONID -> "the subscription is unknown";
            case DEFUNCT -> "the protocol version is too old";
            case BADMASK -> "the event mask is not valid";
            case PUTCBINPROG -> "an earlier write has not completed";
            case NORDACCESS -> "no read access";
            case NOWTACCESS -> "no write access";
            case NOCONVERT -> "the value does not convert to that type";
            case BADCHID -> "the channel is unknown";
            default -> "Channel Access status " + status;
        };
    }
}
