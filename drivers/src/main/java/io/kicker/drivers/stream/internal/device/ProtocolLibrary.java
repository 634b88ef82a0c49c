package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.protocol.ProtocolCall;
import io.kicker.drivers.stream.internal.protocol.ProtocolFile;
import io.kicker.drivers.stream.internal.protocol.StreamProtocol;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.fault.LoadException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds protocol files along STREAM_PROTOCOL_PATH. Each is read once, and each call of a protocol compiled once. */
final class ProtocolLibrary {
    private static final String PATH = "STREAM_PROTOCOL_PATH";

    private final DriverContext context;
    private final Map<String, ProtocolFile> files = new HashMap<>();
    private final Map<Key, StreamProtocol> protocols = new HashMap<>();

    private record Key(String file, ProtocolCall call) {}

    ProtocolLibrary(DriverContext context) {
        this.context = context;
    }

    /** @throws LoadException if the file or the protocol is faulty */
    synchronized StreamProtocol get(StreamLink link) throws IOException {
        if (!files.containsKey(link.file())) {
            files.put(link.file(), ProtocolFile.read(find(link.file()), new StreamLimits(context.settings())));
        }
        ProtocolFile file = Objects.requireNonNull(files.get(link.file()));
        return protocols.computeIfAbsent(new Key(link.file(), link.call()), key -> file.compile(key.call(), this::now));
    }

    private ZonedDateTime now() {
        return Instant.EPOCH.plusNanos(context.clock().epochNanos()).atZone(ZoneId.systemDefault());
    }

    private Path find(String name) throws IOException {
        String directories = context.environment().getOrDefault(PATH, ".");
        return Stream.of(directories.split(File.pathSeparator, -1))
                .map(directory -> context.directory().resolve(directory).resolve(name))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IOException("there is no file " + name + " in " + PATH + "=" + directories));
    }

    synchronized void forget() {
        files.clear();
        protocols.clear();
    }
}
