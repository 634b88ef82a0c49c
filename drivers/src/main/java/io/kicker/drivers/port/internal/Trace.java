package io.kicker.drivers.port.internal;

import io.kicker.text.ByteStrings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** One port's trace. Any thread may use it, and it never waits for the console. */
public final class Trace {
    public static final int ERROR = 0x1;
    public static final int IO_DEVICE = 0x2;
    public static final int IO_FILTER = 0x4;
    public static final int IO_DRIVER = 0x8;
    public static final int FLOW = 0x10;
    public static final int WARNING = 0x20;

    private static final int IO = IO_DEVICE | IO_FILTER | IO_DRIVER;
    private static final int ESCAPED = 0x3;
    private static final int HEX = 0x4;
    private static final int TIME = 0x1;
    private static final int THREAD = 0x8;
    private static final int MOST_SHOWN = 1 << 14;

    private final Port port;
    private final TraceWriter writer;
    private volatile TraceSettings settings;

    Trace(Port port, TraceWriter writer, TraceSettings settings) {
        this.port = port;
        this.writer = writer;
        this.settings = settings;
    }

    public TraceSettings settings() {
        return settings;
    }

    public synchronized void change(UnaryOperator<TraceSettings> change) {
        settings = change.apply(settings);
        port.settingsChanged();
    }

    /** Whether lines of any of these kinds are printed. */
    public boolean isOn(int kinds) {
        return (settings.mask() & kinds) != 0;
    }

    /** Prints a line, if its kind is on. The user is the record or command that it is about, or empty. */
    public void print(int kind, String user, String text) {
        TraceSettings now = settings;
        if ((now.mask() & kind) == 0) {
            return;
        }
        var line = new StringBuilder();
        if ((now.infoMask() & TIME) != 0) {
            line.append(time(Instant.EPOCH.plusNanos(port.clock().epochNanos())))
                    .append(' ');
        }
        if ((now.infoMask() & THREAD) != 0) {
            line.append('[').append(Thread.currentThread().getName()).append("] ");
        }
        line.append(port.name())
                .append(user.isEmpty() ? "" : " (" + user + ")")
                .append(' ')
                .append(text);
        writer.write(now.file(), line.toString());
    }

    /** A time of day, as traces show it. */
    public static String time(Instant instant) {
        return DateTimeFormatter.ofPattern("uuuu/MM/dd HH:mm:ss.SSS", Locale.ROOT)
                .format(instant.atZone(ZoneId.systemDefault()));
    }

    void flow(String user, String text) {
        print(FLOW, user, text);
    }

    boolean showsBytes() {
        return isOn(IO);
    }

    void bytes(String user, String verb, ByteBuf bytes) {
        TraceSettings now = settings;
        int length = bytes.readableBytes();
        byte[] shown = ByteBufUtil.getBytes(
                bytes, bytes.readerIndex(), Math.min(length, Math.min(now.truncateSize(), MOST_SHOWN)));
        String more = shown.length < length ? "..." : "";
        String escaped = (now.ioMask() & ESCAPED) == 0 ? "" : " \"" + ByteStrings.escape(shown) + '"' + more;
        String hex = (now.ioMask() & HEX) == 0
                ? ""
                : " " + HexFormat.ofDelimiter(" ").formatHex(shown) + more;
        print(IO, user, verb + " " + length + escaped + hex);
    }
}
