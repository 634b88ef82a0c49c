package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.client.ClientException;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Asks the item finder for members: this IOC's, with the caller's rights, or else the one on the network. It blocks. */
record FinderDirectory(GatherContext context, Caller caller) implements GatherArguments.Directory {
    private static final String CHANNEL = "cfService:query";
    private static final int TIMEOUT_SECONDS = 60;

    @Override
    public List<String> find(String query, String sort) {
        Structure call = NormativeTypes.uriOf(CHANNEL, Map.of("_query", query, "_sort", sort));
        try {
            return ask(call).getArray("value.channelName").toStrings();
        } catch (ChannelException | ClientException | CompletionException e) {
            throw new IllegalArgumentException("the query of the item finder failed: " + Failure.describe(e), e);
        }
    }

    private Structure ask(Structure call) {
        try (Channel local = context.local().open(CHANNEL, caller, Channel.Listener.NONE)) {
            if (local == null) {
                context.settings().checkRemoteRead(caller, Stream.of(CHANNEL));
                return context.client().call(CHANNEL, call);
            }
            if (!local.rights().canRead()) {
                throw new ChannelException("no read access");
            }
            return local.call(call)
                    .toCompletableFuture()
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }
}
