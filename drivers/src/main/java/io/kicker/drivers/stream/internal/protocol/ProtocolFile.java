package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A protocol file that has been read. It is immutable. As in StreamDevice, reading checks only the file's structure: a
 * fault in a protocol's commands shows when that protocol is compiled, and does not keep others from being used.
 */
public final class ProtocolFile {
    private final String name;
    private final Map<String, Definition> definitions;
    private final StreamLimits limits;

    private ProtocolFile(String name, Map<String, Definition> definitions, StreamLimits limits) {
        this.limits = limits;
        this.name = name;
        this.definitions = definitions;
    }

    /**
     * Reads a file.
     *
     * @throws LoadException if it is faulty or too large
     */
    public static ProtocolFile read(Path file, StreamLimits limits) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return parse(file.toString(), in.readNBytes(limits.get(StreamLimits.FILE) + 1), limits);
        }
    }

    /** As {@link #read}. The bytes in quotes are sent as they are, so the file needs no character set. */
    public static ProtocolFile parse(String name, byte[] content, StreamLimits limits) {
        if (content.length > limits.get(StreamLimits.FILE)) {
            throw new LoadException(
                    Location.of(name), "the file has more than " + limits.describe(StreamLimits.FILE, "bytes"));
        }
        return new ProtocolFile(
                name, new FileParser(new Lexer(name, Bytes.of(content).latin1()), limits).definitions(), limits);
    }

    /** The names of its protocols, in lower case and in the file's order. */
    public List<String> names() {
        return definitions.keySet().stream().map(key -> new Bytes(key).decode()).toList();
    }

    /**
     * Compiles a protocol.
     *
     * @param now gives {@code %T} the local zone and today's date, each time that it needs them
     * @throws LoadException if there is no such protocol, or it is faulty, or it uses an argument that is not given
     */
    public StreamProtocol compile(ProtocolCall call, Supplier<ZonedDateTime> now) {
        Bytes wanted = Bytes.encode(call.name());
        Definition definition = definitions.get(Lexer.inLowerCase(wanted.latin1()));
        if (definition == null) {
            throw new LoadException(Location.of(name), "there is no protocol " + wanted);
        }
        return new ProtocolCompiler(definition, call, now, limits).compile();
    }
}
