package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a channel is asked for by.
 *
 * @param protocol null for whichever has it
 * @param server null to search for it; otherwise the protocol must be given
 */
public record ChannelName(
        String name, @Nullable Protocol protocol, @Nullable InetSocketAddress server) {
    /** A search for a longer name would not fit in the datagram that servers expect. */
    private static final int MOST_BYTES = 980;

    private static final Pattern SLICE = Pattern.compile("[^.]+\\.\\w*\\$?(\\[.*|\\{.*\\barr['\"]?\\s*:.*)");

    /** Splits off {@code ca://} or {@code pva://}. */
    public static ChannelName parse(String text) {
        if (text.startsWith("ca://")) {
            return new ChannelName(text.substring("ca://".length()), Protocol.CA, null);
        }
        return text.startsWith("pva://")
                ? new ChannelName(text.substring("pva://".length()), Protocol.PVA, null)
                : new ChannelName(text, null, null);
    }

    // Written out, since the generated ones take tens of milliseconds to link, and are slow until compiled.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChannelName that
                && name.equals(that.name)
                && protocol == that.protocol
                && Objects.equals(server, that.server);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** Whether a filter picks a part of an array. Servers apply it to reads alone. */
    boolean isSlice() {
        return (name.endsWith("]") || name.endsWith("}")) && SLICE.matcher(name).matches();
    }

    /** Why no PV can have this name; null if one can. */
    public @Nullable String fault() {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            return "a PV's name cannot be empty or hold a NUL";
        }
        boolean tooLong = name.length() > MOST_BYTES / 3 && name.getBytes(StandardCharsets.UTF_8).length > MOST_BYTES;
        return tooLong ? "a PV's name cannot be longer than " + MOST_BYTES + " bytes" : null;
    }
}
