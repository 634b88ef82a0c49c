package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's text file, which can be read more than once even if it is a pipe. It is UTF-8, or UTF-16 with a byte order
 * mark. Reading anything else is an {@link IllegalArgumentException} that names the line.
 */
public final class TextFile {
    private static final Limit PIPED = Limit.ofHeap("EPICS_KICKER_MAX_PIPED_BYTES", 4, Limit.LONGEST_ARRAY);

    private final String name;
    private final IOSupplier<InputStream> bytes;
    private final long size;
    private @Nullable BoundedInputStream latest;

    private TextFile(String name, IOSupplier<InputStream> bytes, long size) {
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

    /** Holds all of a stream in memory, so that no temporary folder is needed. */
    public static TextFile of(String name, InputStream pipe) throws IOException {
        Settings settings = Settings.ofProcess();
        byte[] content = pipe.readNBytes(settings.get(PIPED));
        if (pipe.read() >= 0) {
            throw new IOException(
                    name + ": has more than " + settings.describe(PIPED, "bytes") + "; save it as a file");
        }
        return of(name, content);
    }

    static TextFile of(String name, byte[] content) {
        return new TextFile(name, () -> new ByteArrayInputStream(content), content.length);
    }

    /** Reads from the start. */
    public BufferedReader open() throws IOException {
        latest = BoundedInputStream.builder().setInputStream(bytes.get()).get();
        var in = BOMInputStream.builder()
                .setInputStream(latest)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        var decoder = Charsets.toCharset(in.getBOMCharsetName(), UTF_8).newDecoder();
        // The decoder's own error has no line, so bad bytes become NULs, which are refused anyway.
        decoder.onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0");
        return new BufferedReader(new NulCheck(new InputStreamReader(in, decoder)));
    }

    /** The whole text. A file of more than {@code maxBytes} is an {@link IllegalArgumentException}. */
    public String read(long maxBytes) throws IOException {
        if (size > maxBytes) {
            throw new IllegalArgumentException("the file is over the limit of " + maxBytes + " bytes");
        }
        try (Reader text = open()) {
            return IOUtils.toString(text);
        }
    }

    public long size() {
        return size;
    }

    /** How many bytes the latest reader has taken. */
    public long position() {
        return latest == null ? 0 : latest.getCount();
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class NulCheck extends FilterReader {
        private int line = 1;
        private char previous;

        NulCheck(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            for (int i = offset; i < offset + count; i++) {
                if (into[i] == 0) {
                    throw new IllegalArgumentException("line " + line
                            + " is not UTF-8 text; save the file as UTF-8, or from a spreadsheet as \"CSV UTF-8\"");
                } else if (into[i] == '\r' || (into[i] == '\n' && previous != '\r')) {
                    line++;
                }
                previous = into[i];
            }
            return count;
        }
    }
}
