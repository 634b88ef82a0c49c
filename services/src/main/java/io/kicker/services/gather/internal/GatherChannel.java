package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** One caller's channel to a gather. */
final class GatherChannel implements Channel {
    private final Gather gather;
    private final Caller caller;
    private final GatherDefinition definition;
    private final GatherReader reader;
    private final GetResults results;

    GatherChannel(Gather gather, Caller caller) {
        this.gather = gather;
        this.caller = caller;
        definition = gather.definition();
        reader = new GatherReader(gather, caller);
        results = new GetResults(gather.context().updates());
    }

    @Override
    public Description describe() {
        return Description.structure(definition.type(), definition.pvs().size(), "gather");
    }

    @Override
    public CompletionStage<Void> refresh(Request request) {
        GetOptions options = refusingFaults(() -> GetOptions.of(request, definition));
        return reader.read(options).thenCompose(value -> results.offer(options, value));
    }

    /** Channel Access also reads without a refresh, to find the limits that go with a monitor's update. */
    @Override
    public void read(Sample into) {
        Structure value = results.take();
        into.setStructure(value == null ? gather.unread() : value, ChangeSet.ALL);
    }

    /** It waits for the members whether the request blocks or not, since only then can it name those that failed. */
    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        return gather.write(caller, reader.local(), new GatherPut(definition, value.getStructure(), value.changes()));
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        long period = refusingFaults(() ->
                GatherDefinition.period(new GatherArguments(request.options()).number("rate", definition.rate())));
        var updates = new MonitorUpdates(events, update -> {
            results.show(update.getStructure());
            subscriber.update(update);
        });
        return definition.isAligned() && request.flag("align", true)
                ? PulseMonitor.start(gather, caller, period, updates)
                : GatherMonitor.start(gather, caller, period, updates);
    }

    private static <T> T refusingFaults(Supplier<T> options) {
        try {
            return options.get();
        } catch (IllegalArgumentException e) {
            throw new ChannelException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        reader.close();
        gather.forget(this);
    }
}
