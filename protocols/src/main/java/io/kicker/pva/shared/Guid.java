package io.kicker.pva.shared;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** The twelve bytes that tell one run of one server from all others. */
public record Guid(long high, int low) {
    public static Guid random() {
        var random = ThreadLocalRandom.current();
        return new Guid(random.nextLong() ^ ProcessHandle.current().pid(), random.nextInt());
    }

    /** It is a string of bytes, so byte order does not apply. */
    static Guid read(MessageReader in) {
        var bytes = in.readBytes(12);
        return new Guid(bytes.readLong(), bytes.readInt());
    }

    void write(MessageWriter out) {
        out.writeBytes(ByteBuffer.allocate(12).putLong(high).putInt(low).array());
    }

    @Override
    public String toString() {
        HexFormat hex = HexFormat.of().withUpperCase();
        return "0x" + hex.toHexDigits(high) + hex.toHexDigits(low);
    }
}
