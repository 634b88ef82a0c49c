package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.limit.Limit;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A running gather: its members, and the channels that are open to it. */
final class Gather implements AutoCloseable {
    private static final Limit UNFINISHED_PUTS = Limit.of("EPICS_KICKER_MAX_GATHER_PUTS", 64);
    private static final Request SUBSCRIBED = Request.DEFAULT.withOption("fresh", "false");
    private static final Request FRESH = Request.DEFAULT.withOption("fresh", "true");

    private final GatherDefinition definition;
    private final GatherContext context;
    private final Array names;
    private final int[] localPositions;
    private final RemoteMembers remote;

    /** The members in other IOCs that are read only for callers on this host. */
    private final int[] privatePositions;

    private final int[] unwritablePositions;
    private final Semaphore puts;
    private final Map<Channel, Channel.Listener> channels = new HashMap<>();
    private long lastUsed;
    private boolean closed;

    /** A member that this IOC serves is local however it is written, so that it is never reached with other rights. */
    Gather(GatherDefinition definition, GatherContext context, boolean declared) {
        this.definition = definition;
        this.context = context;
        puts = new Semaphore(context.limits().get(UNFINISHED_PUTS));
        List<String> pvs = definition.pvs();
        names = Array.of(ScalarType.STRING, pvs);
        var local = new BitSet();
        IntStream.range(0, pvs.size()).filter(this::isServedHere).forEach(local::set);
        localPositions = local.stream().toArray();
        int[] remotePositions =
                IntStream.range(0, pvs.size()).filter(i -> !local.get(i)).toArray();
        remote = new RemoteMembers(context, definition, remotePositions);
        privatePositions = Arrays.stream(remotePositions)
                .filter(i -> !declared && !context.settings().allowsRemoteRead(pvs.get(i)))
                .toArray();
        unwritablePositions = Arrays.stream(remotePositions)
                .filter(i -> !context.settings().allowsRemoteWrite(pvs.get(i)))
                .toArray();
        lastUsed = context.clock().nanoTime();
    }

    GatherDefinition definition() {
        return definition;
    }

    RemoteMembers remote() {
        return remote;
    }

    GatherContext context() {
        return context;
    }

    Members localMembers(Caller caller, @Nullable MemberWatcher watcher, Runnable onOutdated) {
        return Members.local(context.local(), caller, definition, localPositions, watcher, onOutdated);
    }

    /** Whether a member that was taken for remote has since appeared in this IOC. */
    boolean hasNewLocalMember() {
        return Arrays.stream(remote.positions()).anyMatch(this::isServedHere);
    }

    /** Until the gather is started afresh, those would be reached over the network, from this IOC's own address. */
    private IntStream newlyLocal(Members local) {
        return context.hasAccessRules() || !local.isCallerOnThisHost()
                ? Arrays.stream(remote.positions()).filter(this::isServedHere)
                : IntStream.empty();
    }

    int countConnected() {
        return remote.countConnected()
                + (int) Arrays.stream(localPositions).filter(this::isServedHere).count();
    }

    private boolean isServedHere(int member) {
        return context.local().has(GatherNames.withoutProtocol(definition.pvs().get(member)));
    }

    CompletableFuture<Structure> read(Members local, boolean fresh) {
        return (fresh ? remote.fetch() : remote.subscribed())
                .thenCombine(
                        local.refresh(fresh ? FRESH : SUBSCRIBED, definition.connectLimit()),
                        (remoteValues, localValues) -> valueFor(local, localValues.andThen(remoteValues)));
    }

    /** The value that some readings make, without those that the caller of the local members may not see. */
    Structure valueFor(Members local, Consumer<Snapshot> readings) {
        var snapshot = new Snapshot(definition, names);
        newlyLocal(local).forEach(member -> snapshot.withhold(member, Snapshot.DISCONNECTED));
        if (!local.isCallerOnThisHost()) {
            Arrays.stream(privatePositions).forEach(member -> snapshot.withhold(member, Snapshot.PRIVATE));
        }
        readings.accept(snapshot);
        return snapshot.toStructure(context.clock().epochNanos());
    }

    /** The value before any member has been asked. */
    Structure unread() {
        var snapshot = new Snapshot(definition, names);
        IntStream.range(0, names.length()).forEach(member -> snapshot.setMissing(member, Snapshot.NO_ANSWER));
        return snapshot.toStructure(context.clock().epochNanos());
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
                newlyLocal(local).mapToObj(definition.pvs()::get).toList());
        refuse("you have no write access to them", local.forbidden(put));
        if (!puts.tryAcquire()) {
            throw new ChannelException(context.limits().describe(UNFINISHED_PUTS, "puts") + " to " + definition.name()
                    + " are unfinished already");
        }
        return CompletableFuture.completedFuture(put)
                .thenCompose(allowed -> CompletableFuture.allOf(
                        context.writers().write(caller.user(), remote, allowed), local.write(allowed)))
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
        lastUsed = context.clock().nanoTime();
    }

    synchronized int countClients() {
        return channels.size();
    }

    synchronized boolean hasExpired() {
        return channels.isEmpty()
                && context.clock().nanoTime() - lastUsed
                        >= context.settings().expiry().toNanos();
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
