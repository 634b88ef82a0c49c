package io.kicker.services.finder.internal.records;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The identity under which an IOC lists its records.
 *
 * @param key the same from one run to the next, and different for other IOCs on the same store
 */
public record IocIdentity(String name, String hostName, String key) {
    /** An IOC without a name goes by its host and the folder that it runs in, as those under {@code iocBoot} do. */
    public static IocIdentity of(@Nullable String givenName, Map<String, String> environment) {
        String host = hostName(environment);
        for (String name : new String[] {givenName, environment.get("IOCNAME"), environment.get("IOC")}) {
            if (name != null && !name.isBlank()) {
                return new IocIdentity(name, host, name);
            }
        }
        Path folder = Path.of("").toAbsolutePath();
        String key = UUID.nameUUIDFromBytes((host + ":" + folder).getBytes(StandardCharsets.UTF_8))
                .toString();
        return new IocIdentity(
                folder.getFileName() == null ? host : folder.getFileName().toString(), host, key);
    }

    private static String hostName(Map<String, String> environment) {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            return environment.getOrDefault("HOSTNAME", "localhost");
        }
    }
}
