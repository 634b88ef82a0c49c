package io.kicker.channel;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Whatever has channels to serve. Its methods are called on network threads, so they must not block. */
public interface Source {
    /** Whether a search for this name is to be answered. */
    boolean has(String name);

    /**
     * The same, for a source whose channels are not all served over every protocol. Channel Access cannot serve a
     * service, or a structure with no plain {@code value}, and a client that is answered and then refused keeps trying.
     */
    default boolean has(String name, Protocol protocol) {
        return has(name);
    }

    /**
     * Opens a channel with the caller's rights. Whoever opens a channel closes it.
     *
     * @return null if this source has no such channel
     */
    @Nullable
    Channel open(String name, Caller caller, Channel.Listener listener);

    /** The names to list, for {@code pvlist}. */
    Collection<String> names();

    /** A number that grows whenever a channel is added or removed, so that beacons can tell clients to search again. */
    default long revision() {
        return 0;
    }
}
