package io.kicker.services.finder.internal.rpc;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.StoreView;
import io.kicker.services.finder.internal.store.TermCheck;
import io.kicker.services.finder.internal.store.Visibility;
import io.kicker.services.internal.worker.Workers;
import java.io.Closeable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves {@link #NAME}, and runs its queries off the network threads. */
public final class QueryChannel implements Source, Closeable {
    public static final String NAME = "cfService:query";

    private static final Description DESCRIPTION = Description.service("finder");
    private static final int THREADS = 4;
    private static final int MAX_WAITING = 1_000;

    private final Store store;
    private final Function<Caller, Visibility> visibilities;
    private final ExecutorService workers = Workers.refusing("kicker-finder", THREADS, MAX_WAITING);

    public QueryChannel(Store store, Function<Caller, Visibility> visibilities) {
        this.visibilities = visibilities;
        this.store = store;
    }

    @Override
    public boolean has(String name) {
        return NAME.equals(name);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        return protocol != Protocol.CA && has(name);
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        return has(name) ? new Opened(visibilities.apply(caller)) : null;
    }

    @Override
    public Collection<String> names() {
        return List.of(NAME);
    }

    /** Queries that are waiting still get their answer, which is a refusal once the store has closed. */
    @Override
    public void close() {
        workers.shutdown();
    }

    private void answer(Structure argument, Visibility visibility, CompletableFuture<Structure> reply) {
        try {
            var arguments = QueryArguments.of(argument, store.settings());
            Function<StoreView, TermCheck> checked = view -> new TermCheck(view, arguments.terms(), store.settings());
            if (arguments.countOnly()) {
                long[] count = {
                    store.read(visibility, view -> checked.apply(view).count(arguments.query()))
                };
                reply.complete(NormativeTypes.tableOf(Map.of("count", Array.wrap(ScalarType.LONG, count))));
            } else {
                Listing found =
                        store.read(visibility, view -> checked.apply(view).find(arguments.query()));
                reply.complete(ItemsTable.of(found, arguments, store.settings()));
            }
        } catch (FinderException | IllegalArgumentException e) {
            reply.completeExceptionally(new ChannelException(String.valueOf(e.getMessage()), e));
        } catch (RuntimeException | OutOfMemoryError e) {
            reply.completeExceptionally(new ChannelException("the query failed: " + e, e));
        }
    }

    private final class Opened implements Channel {
        private final Visibility visibility;

        Opened(Visibility visibility) {
            this.visibility = visibility;
        }

        @Override
        public Description describe() {
            return DESCRIPTION;
        }

        @Override
        public CompletionStage<Structure> call(Structure argument) {
            var reply = new CompletableFuture<Structure>();
            try {
                workers.execute(() -> answer(argument, visibility, reply));
            } catch (RejectedExecutionException e) {
                throw new ChannelException("the finder is busy or stopping; try again", e);
            }
            return reply;
        }
    }
}
