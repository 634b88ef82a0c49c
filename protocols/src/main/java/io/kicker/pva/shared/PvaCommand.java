package io.kicker.pva.shared;

/** The commands of pvAccess, and the bits of their subcommand byte. */
public final class PvaCommand {
    public static final int BEACON = 0x00;
    public static final int VALIDATION = 0x01;
    public static final int ECHO = 0x02;
    public static final int SEARCH = 0x03;
    public static final int SEARCH_RESPONSE = 0x04;
    public static final int ACL_CHANGE = 0x06;
    public static final int CREATE_CHANNEL = 0x07;
    public static final int DESTROY_CHANNEL = 0x08;
    public static final int VALIDATED = 0x09;
    public static final int GET = 0x0a;
    public static final int PUT = 0x0b;
    public static final int PUT_GET = 0x0c;
    public static final int MONITOR = 0x0d;
    public static final int ARRAY = 0x0e;
    public static final int DESTROY_REQUEST = 0x0f;
    public static final int PROCESS = 0x10;
    public static final int GET_FIELD = 0x11;
    public static final int MESSAGE = 0x12;
    public static final int RPC = 0x14;
    public static final int CANCEL_REQUEST = 0x15;
    public static final int ORIGIN_TAG = 0x16;

    /**
     * Kicker's own pvRequest option, by which a put that would be cut or partly ignored is refused. A server that obeys
     * it says so by giving this word as the message of its answer to the INIT.
     */
    public static final String WHOLE = "whole";

    private PvaCommand() {}

    /** Control messages, which have no payload and a numbering of their own. */
    public static final class Control {
        public static final int SET_BYTE_ORDER = 2;
        public static final int ECHO_REQUEST = 3;
        public static final int ECHO_RESPONSE = 4;

        private Control() {}
    }

    /** The subcommand of an operation. With no bit set, it means "execute". */
    public static final class Sub {
        /** Stops a monitor or, with {@link #GET}, starts it. */
        public static final int START_STOP = 0x04;

        public static final int INIT = 0x08;
        public static final int DESTROY = 0x10;
        public static final int GET = 0x40;

        /** In a monitor, a count of further updates that the client has room for follows. */
        public static final int PIPELINE = 0x80;

        /** In a put-get, reads the fields that can be put. */
        public static final int GET_PUT = 0x80;

        public static final int START = START_STOP | GET;

        private Sub() {}
    }

    /** The bits of an {@link #ACL_CHANGE}. */
    public static final class Access {
        public static final int PUT = 1;
        public static final int PUT_GET = 2;
        public static final int RPC = 4;

        private Access() {}
    }
}
