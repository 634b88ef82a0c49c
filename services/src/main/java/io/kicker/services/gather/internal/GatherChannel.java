package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One caller's channel to a gather. */
final class GatherChannel implements Channel {
    private final Gather gather;
    private final Caller caller;
    private final GatherDefinition definition;
    private final Members local;
    private @Nullable Structure latest;
    private boolean freshValueUnread;

    GatherChannel(Gather gather, Caller caller) {
        this.gather = gather;
        this.caller = caller;
        definition = gather.definition();
        local = gather.localMembers(caller, null);
    }

    @Override
    public Description describe() {
        return Description.structure(definition.type(), definition.pvs().size(), "gather");
    }

    @Override
    public CompletionStage<Void> refresh(Request request) {
        boolean fresh = request.flag("fresh", definition.fresh());
        return gather.read(local, fresh).thenAccept(value -> keep(value, fresh));
    }

    /** When gets overlap, one that asked for fresh values must not be handed those of the subscriptions. */
    private synchronized void keep(Structure value, boolean fresh) {
        if (fresh || !freshValueUnread) {
            latest = value;
            freshValueUnread = fresh;
        }
    }

    /** Channel Access also reads without a refresh, to find the limits that go with a monitor's update. */
    @Override
    public synchronized void read(Sample into) {
        freshValueUnread = false;
        if (latest == null) {
            latest = gather.unread();
        }
        into.setStructure(latest, ChangeSet.ALL);
    }

    /** It waits for the members whether the request blocks or not, since only then can it name those that failed. */
    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        return gather.write(caller, local, new GatherPut(definition, value.getStructure(), value.changes()));
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        try {
            String rate = request.options().get("rate");
            long period = GatherDefinition.period(
                    rate == null ? definition.rate() : (Double) ScalarType.DOUBLE.convert(rate));
            return GatherMonitor.start(gather, caller, period, events, subscriber);
        } catch (IllegalArgumentException e) {
            throw new ChannelException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        local.close();
        gather.forget(this);
    }
}
