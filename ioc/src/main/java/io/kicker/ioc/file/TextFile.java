package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.limit.Limit;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A text file in whatever encoding it was saved, which can be read more than once even if it is a pipe. */
public final class TextFile {
    private static final Charset WINDOWS_LATIN = Charset.forName("windows-1252");
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final Limit PIPED = Limit.ofHeap("EPICS_KICKER_MAX_PIPED_BYTES", 4, Limit.LONGEST_ARRAY);

    private final String name;
    private final Bytes bytes;
    private final long size;
    private @Nullable Charset charset;
    private long position;

    private interface Bytes {
        InputStream open() throws IOException;
    }

    private TextFile(String name, Bytes bytes, long size) {
        this.name = name;
        this.bytes = bytes;
        this.size = size;
    }

    public static TextFile of(Path file) throws IOException {
        if (Files.isRegularFile(file)) {
            return new TextFile(file.toString(), () -> Files.newInputStream(file), Files.size(file));
        } else if (Files.isDirectory(file)) {
            throw new IOException(file + ": is a folder, not a file");
        }
        try (InputStream pipe = Files.newInputStream(file)) {
            return of(file.toString(), pipe);
        }
    }

    /** A pipe is held in memory, so that no temporary folder is needed. */
    public static TextFile of(String name, InputStream pipe) throws IOException {
        byte[] content = pipe.readNBytes(PIPED.value());
        if (pipe.read() >= 0) {
            throw new IOException(name + ": has more than " + PIPED.describe("bytes") + "; save it as a file");
        }
        return new TextFile(name, () -> new ByteArrayInputStream(content), content.length);
    }

    /**
     * From the start, past any byte order mark.
     *
     * @throws IllegalArgumentException if it is not text in one encoding
     */
    public BufferedReader open() throws IOException {
        if (charset == null) {
            charset = detectCharset();
        }
        position = 0;
        var counted = new FilterInputStream(bytes.open()) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                position += Math.max(0, count);
                return count;
            }
        };
        var reader = new BufferedReader(new InputStreamReader(counted, charset));
        reader.mark(1);
        if (reader.read() != BYTE_ORDER_MARK) {
            reader.reset();
        }
        return reader;
    }

    public long size() {
        return size;
    }

    /** How many bytes the latest reader has taken. */
    public long position() {
        return position;
    }

    private Charset detectCharset() throws IOException {
        byte[] start = new byte[4];
        try (InputStream in = bytes.open()) {
            if (in.readNBytes(start, 0, start.length) < start.length) {
                return UTF_8;
            }
        }
        if ((start[0] == 'P' && start[1] == 'K' && start[2] == 3)
                || (start[0] == (byte) 0xD0 && start[1] == (byte) 0xCF)) {
            throw new IllegalArgumentException("this is a workbook or an archive; save the table as CSV");
        } else if (start[0] == (byte) 0xFF || (start[0] != 0 && start[1] == 0)) {
            return UTF_16LE;
        } else if (start[0] == (byte) 0xFE || start[0] == 0) {
            return UTF_16BE;
        }
        return isUtf8() ? UTF_8 : WINDOWS_LATIN;
    }

    private boolean isUtf8() throws IOException {
        try (Reader strict = new InputStreamReader(bytes.open(), UTF_8.newDecoder())) {
            strict.transferTo(Writer.nullWriter());
            return true;
        } catch (CharacterCodingException e) {
            refuseMixture();
            return false;
        }
    }

    /** Read as Latin-1, the UTF-8 part of a mixed file would be garbled without a sign. */
    private void refuseMixture() throws IOException {
        boolean hasUtf8 = false;
        int line = 1;
        int firstOther = 0;
        try (Reader lenient = new BufferedReader(new InputStreamReader(bytes.open(), UTF_8))) {
            for (int c = lenient.read(); c >= 0; c = lenient.read()) {
                line += c == '\n' ? 1 : 0;
                firstOther = c == '\uFFFD' && firstOther == 0 ? line : firstOther;
                hasUtf8 |= c > 0x7F && c != '\uFFFD';
            }
        }
        if (hasUtf8) {
            throw new IllegalArgumentException(
                    "line " + firstOther + " is not UTF-8, though other text is; save the file as UTF-8");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
