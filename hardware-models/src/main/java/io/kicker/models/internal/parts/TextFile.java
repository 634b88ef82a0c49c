package io.kicker.models.internal.parts;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the small text files that users edit, as editors and spreadsheets save them. */
public final class TextFile {
    private static final int MAX_BYTES = 4 << 20;

    private TextFile() {}

    /** A file that cannot be read, or is too large, is an {@link IllegalArgumentException}. */
    public static String read(Path file) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + ": there is no such file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IllegalArgumentException(file + ": the file is larger than 4 MiB");
            }
            return decode(bytes);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + ": cannot be read: " + e, e);
        }
    }

    /** A resource beside a class. */
    public static Optional<String> beside(Class<?> neighbour, String name) {
        try (InputStream in = neighbour.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(decode(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name, e);
        }
    }

    private static String decode(byte[] bytes) {
        String text;
        int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        if (mark == 0xFEFF || mark == 0xFFFE) {
            text = new String(bytes, StandardCharsets.UTF_16);
        } else {
            try {
                text = StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString();
            } catch (CharacterCodingException e) {
                text = new String(bytes, Charset.forName("windows-1252"));
            }
        }
        return text.replace("\uFEFF", "").replace('\u00A0', ' ');
    }
}
