package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.LoggedActions;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One caller's channel to the service, whose calls create, delete, list and read gathers.
 *
 * @param commands where calls run, since they may wait for a file or the finder
 * @param oneOffs permits for reads of lists that are no gather, each of which holds its members' connections
 */
record ServiceChannel(
        GatherRegistry registry, GatherContext context, Executor commands, Semaphore oneOffs, Caller caller)
        implements Channel {

    @Override
    public Description describe() {
        return Description.service("gather");
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        try {
            return CompletableFuture.completedFuture(argument)
                    .thenComposeAsync(call -> reporting(() -> run(GatherArguments.of(call))), commands);
        } catch (RejectedExecutionException e) {
            throw new ChannelException(
                    context.limits().describe(Gathers.WAITING_CALLS, "calls") + " are waiting; try again", e);
        }
    }

    private CompletableFuture<Structure> run(GatherArguments arguments) throws IOException {
        String op = arguments.text("op", "");
        return switch (op) {
            case "create" -> change(arguments, () -> create(arguments));
            case "delete" -> change(arguments, () -> delete(arguments));
            case "list" -> list(arguments);
            case "get" -> get(arguments);
            default ->
                throw new IllegalArgumentException("op is create, delete, list or get, not " + Printable.quote(op));
        };
    }

    private static CompletableFuture<Structure> reporting(IOSupplier<CompletableFuture<Structure>> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw new ChannelException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new ChannelException(
                    "nothing was changed, because the store cannot be written: " + e.getMessage(), e);
        }
    }

    private CompletableFuture<Structure> create(GatherArguments arguments) throws IOException {
        arguments.allowOnly(GatherArguments.DEFINITION, "op", "keep");
        GatherDefinition definition = arguments.definition(arguments.required("name"), directory());
        boolean keep = arguments.flag("keep", false);
        if (registry.find(definition.name()) != null) {
            return create(definition, keep);
        }
        checkRemoteRead(definition);
        registry.checkNew(definition);
        return context.servedElsewhere(List.of(definition.name()))
                .thenComposeAsync(
                        servers -> reporting(() -> {
                            // The answer is this IOC's own if the same call came twice.
                            if (!servers.isEmpty() && registry.find(definition.name()) == null) {
                                throw new IllegalArgumentException(
                                        servers.get(definition.name()) + "; choose another name");
                            }
                            return create(definition, keep);
                        }),
                        commands);
    }

    private CompletableFuture<Structure> create(GatherDefinition definition, boolean keep) throws IOException {
        GatherRegistry.Entry entry = registry.create(definition, keep);
        registry.tidy();
        return entry.gather().remote().firstConnection().thenApply(connected -> ReplyTables.of(List.of(entry)));
    }

    private void checkRemoteRead(GatherDefinition definition) {
        Stream<String> remote =
                definition.pvs().stream().filter(pv -> !context.local().has(GatherNames.withoutProtocol(pv)));
        context.settings().checkRemoteRead(caller, remote);
    }

    private CompletableFuture<Structure> delete(GatherArguments arguments) throws IOException {
        arguments.allowOnly(List.of("op", "name"));
        return CompletableFuture.completedFuture(ReplyTables.of(registry.delete(arguments.required("name"))));
    }

    private CompletableFuture<Structure> list(GatherArguments arguments) {
        arguments.allowOnly(List.of("op"));
        return CompletableFuture.completedFuture(ReplyTables.of(registry.all()));
    }

    private CompletableFuture<Structure> get(GatherArguments arguments) {
        if (arguments.has("name")) {
            arguments.allowOnly(List.of("op", "name", "next"));
            String name = arguments.required("name");
            Gather gather = registry.require(name).gather();
            try (Channel outside = fromOutside(name)) {
                if (outside == null || !outside.rights().canRead()) {
                    throw new ChannelException("no read access to " + name);
                }
            }
            gather.markUsed();
            return readOnce(gather, options(arguments, gather.definition()));
        }
        arguments.allowOnly(List.of("op", "pvs", "query", "sort", "type", "timeout", "align", "tolerance", "next"));
        GatherDefinition definition = arguments.definition(context.settings().channel(), directory());
        checkRemoteRead(definition);
        registry.checkOneOff(definition);
        GetOptions options = options(arguments, definition);
        if (!oneOffs.tryAcquire()) {
            throw new ChannelException(context.limits().describe(Gathers.ONE_OFFS, "one-off gets")
                    + " are in progress; try again, or create a gather");
        }
        var gather = new Gather(definition, context, false);
        return readOnce(gather, options).whenComplete((table, failure) -> {
            gather.close();
            oneOffs.release();
        });
    }

    private static GetOptions options(GatherArguments arguments, GatherDefinition definition) {
        return GetOptions.of(
                Request.DEFAULT.withOption("fresh", "true").withOption("next", arguments.text("next", "")), definition);
    }

    private CompletableFuture<Structure> readOnce(Gather gather, GetOptions options) {
        var reader = new GatherReader(gather, caller);
        return reader.read(options).thenApply(ReplyTables::ofMembers).whenComplete((table, failure) -> reader.close());
    }

    private CompletableFuture<Structure> change(
            GatherArguments arguments, IOSupplier<CompletableFuture<Structure>> step) {
        GatherSettings settings = context.settings();
        try (Channel service = fromOutside(settings.channel())) {
            if (service == null || !service.rights().canWrite()) {
                throw new ChannelException("creating and deleting need write access to " + settings.channel());
            }
            String name = arguments.required("name");
            if (!name.startsWith(settings.prefix())) {
                throw new IllegalArgumentException("the names of gathers here start with " + settings.prefix());
            }
            return LoggedActions.watch(service.logAction(arguments.required("op") + " " + name), () -> reporting(step));
        }
    }

    /** The IOC applies its access rules outside this service, so the way to learn them is to come in from there. */
    private @Nullable Channel fromOutside(String name) {
        return context.local().open(name, caller, Listener.NONE);
    }

    private GatherArguments.Directory directory() {
        return new FinderDirectory(context, caller);
    }
}
