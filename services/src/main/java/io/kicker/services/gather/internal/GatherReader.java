package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.pvdata.Structure;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes one caller's gets of a gather. From its first aligned get until it is closed, it follows the pulses. */
final class GatherReader implements AutoCloseable {
    private final Gather gather;
    private final Caller caller;
    private final Members local;
    private final Set<NextReadings> collecting = ConcurrentHashMap.newKeySet();
    private @Nullable Following following;

    private record Following(PulseAssembler pulses, MemberFeed feed) {}

    GatherReader(Gather gather, Caller caller) {
        this.gather = gather;
        this.caller = caller;
        local = gather.localMembers(caller, null, () -> {});
    }

    Members local() {
        return local;
    }

    CompletableFuture<Structure> read(GetOptions options) {
        if (options.next() > 0) {
            var next = new NextReadings(gather, options);
            collecting.add(next);
            return next.collect(caller).whenComplete((value, failure) -> collecting.remove(next));
        } else if (!options.aligned()) {
            return gather.read(local, options.fresh());
        }
        PulseAssembler pulses = follow().pulses();
        return pulses.ready(options.fresh())
                .thenApplyAsync(
                        ready -> gather.valueFor(local, pulses::addPresent),
                        gather.context().updates());
    }

    private synchronized Following follow() {
        if (following == null) {
            var pulses = new PulseAssembler(gather, pulse -> {});
            following = new Following(pulses, new MemberFeed(gather, caller, pulses));
            var unused = following.feed().start().thenRun(pulses::start);
        }
        return following;
    }

    @Override
    public synchronized void close() {
        collecting.forEach(NextReadings::finish);
        if (following != null) {
            following.feed().close();
            following.pulses().close();
        }
        local.close();
    }
}
