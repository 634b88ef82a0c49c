package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.limit.internal.Limit;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A running gather: its members, and the channels that are open to it. */
final class Gather implements AutoCloseable {
    private static final Limit UNFINISHED_PUTS = Limit.of("EPICS_KICKER_MAX_GATHER_PUTS", 64);
    private static final Request SUBSCRIBED = Request.DEFAULT.withOption("fresh", "false");
    private static final Request FRESH = Request.DEFAULT.withOption("fresh", "true");

    private final GatherDefinition definition;
    private final GatherContext surroundings;
    private final Array names;
    private final int[] localPositions;
    private final RemoteMembers remote;

    /** The members in other IOCs that are read only for callers on this host. */
    private final int[] privatePositions;

    private final int[] unwritablePositions;
    private final Semaphore puts = new Semaphore(UNFINISHED_PUTS.value());
    private final Map<Channel, Channel.Listener> channels = new HashMap<>();
    private long lastUsed;
    private boolean closed;

    /** A member that this IOC serves is local however it is written, so that it is never reached with other rights. */
    Gather(GatherDefinition definition, GatherContext surroundings, boolean declared) {
        this.definition = definition;
        this.surroundings = surroundings;
        List<String> pvs = definition.pvs();
        names = Array.of(ScalarType.STRING, pvs);
        var local = new BitSet();
        IntStream.range(0, pvs.size()).filter(this::isServedHere).forEach(local::set);
        localPositions = local.stream().toArray();
        int[] remotePositions =
                IntStream.range(0, pvs.size()).filter(i -> !local.get(i)).toArray();
        remote = new RemoteMembers(surroundings.client(), definition, remotePositions);
        privatePositions = Arrays.stream(remotePositions)
                .filter(i -> !declared && !surroundings.policy().allowsRemoteRead(pvs.get(i)))
                .toArray();
        unwritablePositions = Arrays.stream(remotePositions)
                .filter(i -> !surroundings.policy().allowsRemoteWrite(pvs.get(i)))
                .toArray();
        lastUsed = surroundings.clock().nanoTime();
    }

    GatherDefinition definition() {
        return definition;
    }

    RemoteMembers remote() {
        return remote;
    }

    GatherContext surroundings() {
        return surroundings;
    }

    /** Whatever the caller's own protocol, members are opened in the shape that pvData gives them. */
    Members localMembers(Caller caller, @Nullable Runnable watcher) {
        return new Members(surroundings.local(), caller.over(Protocol.LOCAL), definition, localPositions, watcher);
    }

    /** Whether a member that was taken for remote has since appeared in this IOC. */
    boolean hasNewLocalMember() {
        return Arrays.stream(remote.positions()).anyMatch(this::isServedHere);
    }

    /** Until the gather is started afresh, those would be reached over the network, from this IOC's own address. */
    private IntStream newcomers(Members local) {
        return surroundings.ruled() || !local.isCallerOnThisHost()
                ? Arrays.stream(remote.positions()).filter(this::isServedHere)
                : IntStream.empty();
    }

    int countConnected() {
        return remote.countConnected()
                + (int) Arrays.stream(localPositions).filter(this::isServedHere).count();
    }

    private boolean isServedHere(int member) {
        return surroundings
                .local()
                .has(GatherNames.withoutProtocol(definition.pvs().get(member)));
    }

    CompletableFuture<Structure> read(Members local, boolean fresh) {
        return (fresh ? remote.fetch() : remote.subscribed())
                .thenCombine(local.refresh(fresh ? FRESH : SUBSCRIBED), (readings, unrefreshed) -> {
                    var snapshot = new Snapshot(definition, names);
                    local.addTo(snapshot, unrefreshed);
                    newcomers(local).forEach(member -> snapshot.withhold(member, Snapshot.DISCONNECTED));
                    if (!local.isCallerOnThisHost()) {
                        Arrays.stream(privatePositions).forEach(member -> snapshot.withhold(member, Snapshot.PRIVATE));
                    }
                    readings.addTo(snapshot);
                    return snapshot.toStructure(surroundings.clock().epochNanos());
                });
    }

    /** The value before any member has been asked. */
    Structure unread() {
        var snapshot = new Snapshot(definition, names);
        IntStream.range(0, names.length()).forEach(member -> snapshot.setMissing(member, Snapshot.NO_ANSWER));
        return snapshot.toStructure(surroundings.clock().epochNanos());
    }

    /** A put that is not allowed in whole writes nothing. */
    CompletableFuture<Void> write(Caller caller, Members local, GatherPut put) {
        refuse(
                "they are in other IOCs, and no --gather-write covers them",
                Arrays.stream(unwritablePositions)
                        .filter(put::hasValueFor)
                        .mapToObj(definition.pvs()::get)
                        .toList());
        refuse(
                "they have just appeared in this IOC; try again",
                newcomers(local).mapToObj(definition.pvs()::get).toList());
        refuse("you have no write access to them", local.forbidden(put));
        if (!puts.tryAcquire()) {
            throw new ChannelException(
                    UNFINISHED_PUTS.describe("puts") + " to " + definition.name() + " are unfinished already");
        }
        return CompletableFuture.completedFuture(put)
                .thenCompose(allowed -> CompletableFuture.allOf(
                        surroundings.deputies().write(caller.user(), remote, allowed), local.write(allowed)))
                .whenComplete((done, failure) -> puts.release())
                .thenRun(put::check);
    }

    private static void refuse(String reason, List<String> members) {
        if (!members.isEmpty()) {
            throw new ChannelException("nothing was written, because of " + members.size() + " members: " + reason
                    + ": " + GatherNames.some(members));
        }
    }

    synchronized @Nullable Channel open(Caller caller, Channel.Listener listener) {
        if (closed) {
            return null;
        }
        var channel = new GatherChannel(this, caller);
        channels.put(channel, listener);
        return channel;
    }

    synchronized void forget(Channel channel) {
        channels.remove(channel);
        markUsed();
    }

    synchronized void markUsed() {
        lastUsed = surroundings.clock().nanoTime();
    }

    synchronized int countClients() {
        return channels.size();
    }

    synchronized boolean hasExpired() {
        return channels.isEmpty()
                && surroundings.clock().nanoTime() - lastUsed
                        >= surroundings.policy().expiry().toNanos();
    }

    @Override
    public void close() {
        List<Channel.Listener> listeners;
        synchronized (this) {
            closed = true;
            listeners = List.copyOf(channels.values());
        }
        listeners.forEach(Channel.Listener::removed);
        remote.close();
    }
}
