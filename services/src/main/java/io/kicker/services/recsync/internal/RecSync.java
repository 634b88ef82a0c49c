package io.kicker.services.recsync.internal;

import io.kicker.limit.Settings;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The messages of RecSync, as the README of https://github.com/ChannelFinder/recsync specifies them. */
public final class RecSync {
    public static final int MAGIC = 0x5243;
    public static final int HEADER_BYTES = 8;

    /** Above the longest body that the length fields of a known message allow. */
    public static final int MAX_BODY_BYTES = 1 << 17;

    public static final int CLIENT_GREET = 0x0001;
    public static final int PONG = 0x0002;
    public static final int ADD_RECORD = 0x0003;
    public static final int DEL_RECORD = 0x0004;
    public static final int UPLOAD_DONE = 0x0005;
    public static final int ADD_INFO = 0x0006;
    public static final int SERVER_GREET = 0x8001;
    public static final int PING = 0x8002;

    /** The record number of an info that is about the whole IOC. */
    public static final int WHOLE_IOC = 0;

    /** The info that carries a record's DESC. */
    public static final String DESCRIPTION = "recordDesc";

    private RecSync() {}

    /** The UDP port to which receivers announce themselves. */
    public static int announcementPort(Settings settings) {
        return settings.port(5049, "EPICS_KICKER_RECSYNC_PORT");
    }

    public static byte[] clientGreet(int key) {
        return message(CLIENT_GREET, 8).putInt(0).putInt(key).array();
    }

    public static byte[] serverGreet() {
        return message(SERVER_GREET, 1).array();
    }

    /** A message whose body is one number. */
    public static byte[] numbered(int id, int number) {
        return message(id, 4).putInt(number).array();
    }

    public static byte[] addRecord(int record, String type, String name) {
        byte[] first = utf8(type);
        return withTexts(ADD_RECORD, record, 0, first.length, first, utf8(name));
    }

    public static byte[] addAlias(int record, String name) {
        return withTexts(ADD_RECORD, record, 1, 0, new byte[0], utf8(name));
    }

    /** Whether the length fields of an info can hold these. */
    public static boolean fitsInfo(String key, String value) {
        return !key.isEmpty() && utf8(key).length <= 0xFF && utf8(value).length <= 0xFFFF;
    }

    public static byte[] addInfo(int record, String key, String value) {
        byte[] first = utf8(key);
        return withTexts(ADD_INFO, record, first.length, 0, first, utf8(value));
    }

    private static byte[] withTexts(int id, int record, int byte4, int byte5, byte[] first, byte[] second) {
        return message(id, 8 + first.length + second.length)
                .putInt(record)
                .put((byte) byte4)
                .put((byte) byte5)
                .putShort((short) second.length)
                .put(first)
                .put(second)
                .array();
    }

    private static ByteBuffer message(int id, int length) {
        return ByteBuffer.allocate(HEADER_BYTES + length)
                .putShort((short) MAGIC)
                .putShort((short) id)
                .putInt(length);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
