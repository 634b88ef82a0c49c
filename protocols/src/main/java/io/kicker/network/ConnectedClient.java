package io.kicker.network;

import io.kicker.channel.Protocol;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A client of a server. Any thread may ask about it. Only Kicker implements this, and may add methods. */
public interface ConnectedClient {
    /** Counts the server's connections from 1. */
    long number();

    Protocol protocol();

    InetSocketAddress address();

    Instant since();

    /** The name that the client gave, unverified; empty if it gave none. */
    String user();

    ClientActivity activity();

    /** Its most used channels, in that order. They are read on its event loop, so wait with a time-out. */
    CompletableFuture<List<ChannelUse>> busiestChannels(int most);
}
