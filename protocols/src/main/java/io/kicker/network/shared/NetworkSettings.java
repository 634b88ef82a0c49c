package io.kicker.network.shared;

import io.kicker.network.Network;
import io.kicker.text.Printable;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a {@link Network}'s variables. Where several names are given, the first that is set counts. A bad value is
 * an {@link IllegalArgumentException} that names its variable.
 */
public final class NetworkSettings {
    private static final int HIGHEST_PORT = 65_535;
    private static final double MOST_SECONDS = 1e9;

    private final Network network;

    public NetworkSettings(Network network) {
        this.network = network;
    }

    public Network network() {
        return network;
    }

    /** Whether all traffic must stay on loopback. */
    public boolean isLocal() {
        return network.isLocal();
    }

    /** The variables that are set, for a {@code Limit} to look itself up in. */
    public Map<String, String> variables() {
        return network.variables();
    }

    public int port(int otherwise, String... names) {
        return read(otherwise, "a port from 0 to " + HIGHEST_PORT, NetworkSettings::parsePort, names);
    }

    public long number(String name, long otherwise, long most) {
        return read(otherwise, "a whole number from 1 to " + most, text -> parseNumber(text, 1, most), name);
    }

    public boolean flag(boolean otherwise, String... names) {
        return read(otherwise, "YES or NO", NetworkSettings::parseFlag, names);
    }

    public Duration seconds(Duration otherwise, String... names) {
        return read(otherwise, "a positive number of seconds", NetworkSettings::parseSeconds, names);
    }

    /**
     * A list of {@code host[:port]}, none of them resolved yet. What follows a comma or {@code @} in an entry (a
     * multicast group's time to live and interface) is passed over.
     */
    public List<InetSocketAddress> addresses(int defaultPort, String... names) {
        return read(
                List.of(),
                "host[:port] entries, separated by spaces",
                text -> Arrays.stream(text.split("\\s+"))
                        .map(entry -> parseAddress(entry, defaultPort))
                        .toList(),
                names);
    }

    private <T> T read(T otherwise, String expected, Function<String, T> parser, String... names) {
        for (String name : names) {
            String text = variables().get(name);
            if (text != null) {
                try {
                    return parser.apply(text);
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException(
                            name + " is " + Printable.quote(text) + ", but must be " + expected, e);
                }
            }
        }
        return otherwise;
    }

    private static int parsePort(String text) {
        return (int) parseNumber(text, 0, HIGHEST_PORT);
    }

    private static long parseNumber(String text, long least, long most) {
        long value = Long.parseLong(text);
        require(value >= least && value <= most);
        return value;
    }

    private static boolean parseFlag(String text) {
        return switch (text.toUpperCase(Locale.ROOT)) {
            case "YES", "TRUE", "1" -> true;
            case "NO", "FALSE", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static Duration parseSeconds(String text) {
        double seconds = Double.parseDouble(text);
        require(seconds > 0 && seconds <= MOST_SECONDS);
        return Duration.ofNanos((long) (seconds * 1e9));
    }

    /** One entry of an address list, not resolved. */
    public static InetSocketAddress parseAddress(String entry, int defaultPort) {
        require(entry.matches("[^,@]+(,\\d+)?(@[^,@]+)?"));
        String address = entry.split("[,@]", 2)[0];
        int colon = address.lastIndexOf(':');
        boolean hasPort = colon > address.lastIndexOf(']');
        String host = hasPort ? address.substring(0, colon) : address;
        require(host.matches("[\\w.-]+|\\[[\\w:.%]+]"));
        return InetSocketAddress.createUnresolved(
                host, hasPort ? parsePort(address.substring(colon + 1)) : defaultPort);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
