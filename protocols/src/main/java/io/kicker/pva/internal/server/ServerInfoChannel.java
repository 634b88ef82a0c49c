package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Source;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The service that {@code pvlist} calls. Every server has it, so searches for it are not answered. */
final class ServerInfoChannel implements Channel {
    static final String NAME = "server";

    private final Source source;
    private WeakReference<CompletableFuture<Structure>> listing = new WeakReference<>(null);

    ServerInfoChannel(Source source) {
        this.source = source;
    }

    @Override
    public Description describe() {
        return Description.service(NAME);
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        String path = argument.has("query.op") ? "query.op" : "op";
        return switch (argument.has(path) ? argument.getString(path) : "") {
            case "channels" -> list();
            case "info" -> CompletableFuture.completedStage(info());
            default -> throw new ChannelException("give op=channels or op=info");
        };
    }

    /** There may be a million names to sort, so calls that overlap share the work and its result. */
    private synchronized CompletionStage<Structure> list() {
        CompletableFuture<Structure> current = listing.get();
        if (current == null || current.isDone()) {
            current = CompletableFuture.supplyAsync(this::channels);
            listing = new WeakReference<>(current);
        }
        return current;
    }

    private Structure channels() {
        return NormativeTypes.scalarArray(ScalarType.STRING)
                .defaultValue()
                .with("value", source.names().stream().sorted().distinct().toList());
    }

    private static Structure info() {
        String version = ServerInfoChannel.class.getPackage().getImplementationVersion();
        var info = new LinkedHashMap<String, String>();
        info.put("implLang", "java");
        info.put("version", "Kicker " + Objects.requireNonNullElse(version, "(unpackaged)"));
        return Structure.of(info);
    }
}
