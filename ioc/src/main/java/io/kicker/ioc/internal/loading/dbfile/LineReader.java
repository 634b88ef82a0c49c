package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.text.ByteStrings;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a text file line by line, however its editor saved it: with LF, CRLF or CR, in UTF-8 or Latin-1, with or
 * without a byte order mark. A line can be had as bytes, so that plain ones need no decoding.
 */
public final class LineReader implements Closeable {
    /** Leaves room for a long constant array on one line. */
    static final Limit LINE_BYTES = Limit.of("EPICS_KICKER_MAX_LINE_BYTES", 16 << 20, 1 << 29);

    private static final int CHUNK = 64 << 10;

    private final InputStream in;
    private final Settings settings;
    private byte[] buffer;
    private int filled;
    private int start;
    private int end;
    private int next;
    private int number;
    private boolean afterReturn;
    private boolean plain;

    public LineReader(InputStream in, Settings settings) {
        this(in, CHUNK, settings);
    }

    private LineReader(InputStream in, int capacity, Settings settings) {
        this.in = in;
        this.settings = settings;
        buffer = new byte[Math.min(capacity, settings.get(LINE_BYTES) + 1)];
    }

    public static LineReader open(Path file, Settings settings) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a directory");
        }
        // A template may be opened many thousands of times, so a small one gets a small buffer.
        long size = Files.size(file);
        return new LineReader(Files.newInputStream(file), size > 0 && size < CHUNK ? (int) size + 1 : CHUNK, settings);
    }

    public static LineReader of(String text, Settings settings) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new LineReader(new ByteArrayInputStream(bytes), Math.min(bytes.length + 1, CHUNK), settings);
    }

    /** Why a file could not be read, in words. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    /** The next line without its ending, or null after the last. */
    public @Nullable String readLine() throws IOException {
        return advance() ? text() : null;
    }

    /** The settings that hold for this file, and so for whatever parses it. */
    public Settings settings() {
        return settings;
    }

    /** The number of the present line, from 1. */
    public int number() {
        return number;
    }

    /** Moves to the next line, if there is one. */
    boolean advance() throws IOException {
        start = next;
        if (afterReturn && (start < filled || fill()) && buffer[start] == '\n') {
            start++;
        }
        plain = true;
        int length = scan(0);
        while (start + length == filled && fill()) {
            length = scan(length);
        }
        end = start + length;
        next = Math.min(end + 1, filled);
        afterReturn = end < filled && buffer[end] == '\r';
        if (start == filled) {
            return false;
        }
        number++;
        if (!plain) {
            checkEncoding();
        }
        return true;
    }

    /** Gives the length of the line as far as the buffer holds it. */
    private int scan(int known) {
        byte[] bytes = buffer;
        int limit = filled;
        int at = start + known;
        for (; at < limit; at++) {
            byte b = bytes[at];
            if (b <= '$') {
                if (b == '\n' || b == '\r') {
                    break;
                }
                if (b <= 0 || b == '$') {
                    plain = false;
                }
            }
        }
        return at - start;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, filled - start);
        filled -= start;
        start = 0;
        if (filled > settings.get(LINE_BYTES)) {
            number++;
            throw new IOException("the line is longer than " + settings.describe(LINE_BYTES, "bytes"));
        }
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * filled, settings.get(LINE_BYTES) + 1));
        }
        int count = in.read(buffer, filled, buffer.length - filled);
        filled += Math.max(count, 0);
        return count > 0;
    }

    private void checkEncoding() throws IOException {
        // Files joined with cat have their marks at the start of any line.
        if (end - start >= 3
                && buffer[start] == (byte) 0xEF
                && buffer[start + 1] == (byte) 0xBB
                && buffer[start + 2] == (byte) 0xBF) {
            start += 3;
        }
        boolean marked = number == 1 && end - start >= 2 && (buffer[start] & buffer[start + 1] & 0xFE) == 0xFE;
        for (int at = start; at < end; at++) {
            if (marked || buffer[at] == 0) {
                throw new IOException("it is " + (marked ? "" : "binary or ") + "in UTF-16; save it as UTF-8 text");
            }
        }
    }

    /** Whether the line is ASCII and has no dollar sign. */
    boolean isPlain() {
        return plain;
    }

    /** Holds the line from {@link #start} to {@link #end}, until the next is read. */
    byte[] buffer() {
        return buffer;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    String text() {
        return ByteStrings.decode(buffer, start, end - start);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
