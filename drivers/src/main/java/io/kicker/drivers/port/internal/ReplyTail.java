package io.kicker.drivers.port.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * Holds a port's writes after a reply that was cut at its reader's length, until the rest has come and can be discarded.
 * That ends with its terminator or with a pause. It belongs to the port's loop.
 */
final class ReplyTail {
    /** Null while nothing is held. */
    private @Nullable PortUser reader;

    private String terminator = "";

    /** The last bytes, with which the terminator may have begun. */
    private String recent = "";

    private long pause;
    private long end;
    private long latestEnd;

    void begin(PortUser user, ByteBuf message, Terminator trueEnd, long pauseNanos, long mostNanos, long now) {
        reader = user;
        terminator = new String(trueEnd.bytes(), ISO_8859_1);
        int kept = Math.min(message.readableBytes(), terminator.length());
        recent = message.toString(message.writerIndex() - kept, kept, ISO_8859_1);
        pause = pauseNanos;
        end = now + pause;
        latestEnd = now + mostNanos;
    }

    void heard(ByteBuf bytes, long now) {
        if (reader == null || !bytes.isReadable()) {
            return;
        }
        reader.hasHadTail = true;
        end = now + Math.min(pause, latestEnd - now);
        String text = recent + bytes.toString(ISO_8859_1);
        recent = text.substring(Math.max(0, text.length() - terminator.length()));
        if (end - now <= 0 || (!terminator.isEmpty() && text.contains(terminator))) {
            forget();
        }
    }

    void forget() {
        reader = null;
    }

    /** How long a write has yet to wait. A user whose replies seem to have just that length is waited for only once. */
    long left(long now) {
        if (reader != null && (end - now <= 0 || (reader.hasLackedTail && !reader.hasHadTail))) {
            reader.hasLackedTail = true;
            forget();
        }
        return reader == null ? 0 : end - now;
    }
}
