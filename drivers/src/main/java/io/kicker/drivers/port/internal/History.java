package io.kicker.drivers.port.internal;

import io.kicker.ioc.port.PortView.Exchange;
import io.kicker.ioc.port.PortView.Exchange.Kind;
import io.kicker.text.ByteStrings;
import io.netty.buffer.ByteBuf;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** A port's last exchanges. The port's loop adds to it, and any thread may read it. */
final class History {
    private static final int ENTRIES = 64;
    private static final int KEPT_BYTES = 200;

    /** A slow line brings a reply in many pieces, which are one entry if they come this close. */
    private static final long PIECE_NANOS = 50_000_000;

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private long lastInput;

    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    private record Entry(long time, Kind kind, String user, byte[] start, int length) {}

    void sent(long time, String user, byte[] bytes) {
        byte[] start = bytes.length > KEPT_BYTES ? Arrays.copyOf(bytes, KEPT_BYTES) : bytes;
        add(new Entry(time, Kind.SENT, user, start, bytes.length));
    }

    synchronized void received(long time, String user, ByteBuf bytes) {
        Entry last = entries.peekLast();
        boolean continues = last != null
                && last.kind() == Kind.RECEIVED
                && last.user().equals(user)
                && time - lastInput < PIECE_NANOS
                && last.length() < 1 << 30;
        Entry before = continues ? entries.removeLast() : new Entry(time, Kind.RECEIVED, user, new byte[0], 0);
        int length = before.length() + bytes.readableBytes();
        byte[] start = Arrays.copyOf(before.start(), Math.min(length, KEPT_BYTES));
        bytes.getBytes(bytes.readerIndex(), start, before.start().length, start.length - before.start().length);
        lastInput = time;
        add(new Entry(before.time(), Kind.RECEIVED, user, start, length));
    }

    void event(long time, String user, String text) {
        add(new Entry(time, Kind.EVENT, user, text.getBytes(StandardCharsets.UTF_8), 0));
    }

    private synchronized void add(Entry entry) {
        if (entries.size() == ENTRIES) {
            entries.removeFirst();
        }
        entries.addLast(entry);
    }

    List<Exchange> exchanges() {
        List<Entry> copy;
        synchronized (this) {
            copy = List.copyOf(entries);
        }
        return copy.stream()
                .map(entry -> new Exchange(
                        Instant.EPOCH.plusNanos(entry.time()),
                        entry.kind(),
                        entry.user(),
                        ByteStrings.escape(entry.start()),
                        entry.length()))
                .toList();
    }
}
