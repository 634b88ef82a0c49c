package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.pvdata.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Those of a gather's members that are in its own IOC, opened for one caller and with that caller's rights. */
final class Members implements AutoCloseable, Channel.Listener {
    /** Stands for a member that its source would not open. Every operation on it fails. */
    private static final Channel REFUSED = () -> Description.service("refused");

    private final Source source;
    private final Caller caller;
    private final boolean callerOnThisHost;
    private final GatherDefinition definition;
    private final int[] positions;
    private final @Nullable Channel[] channels;
    private final @Nullable Runnable watcher;
    private final List<Channel.Subscription> subscriptions = new ArrayList<>();
    private final Sample sample = new Sample();
    private volatile boolean outdated = true;
    private boolean incomplete;
    private boolean closed;

    /** With a watcher, it subscribes to the members and runs the watcher after each change. */
    Members(Source source, Caller caller, GatherDefinition definition, int[] positions, @Nullable Runnable watcher) {
        this.source = source;
        this.caller = caller;
        callerOnThisHost = caller.isOnThisHost();
        this.definition = definition;
        this.positions = positions;
        this.watcher = watcher;
        channels = new Channel[positions.length];
    }

    boolean isCallerOnThisHost() {
        return callerOnThisHost;
    }

    @Override
    public void rightsChanged() {
        removed();
    }

    @Override
    public void removed() {
        outdated = true;
        if (watcher != null) {
            watcher.run();
        }
    }

    /** Whether some were not there when they were last looked for. Nothing says when they come back. */
    synchronized boolean isIncomplete() {
        return incomplete;
    }

    private void reopenIfNeeded() {
        if (closed || !(outdated || (incomplete && anyHasReturned()))) {
            return;
        }
        outdated = false;
        incomplete = false;
        release();
        for (int i = 0; i < positions.length; i++) {
            Channel channel = open(name(i));
            channels[i] = channel;
            incomplete |= channel == null;
            if (watcher != null && channel != null && channel.rights().canRead()) {
                subscribe(channel, watcher);
            }
        }
    }

    private @Nullable Channel open(String name) {
        try {
            return source.open(name, caller, this);
        } catch (ChannelException | IllegalArgumentException e) {
            return REFUSED;
        }
    }

    private void subscribe(Channel channel, Runnable onChange) {
        try {
            subscriptions.add(channel.monitor(Events.VALUE | Events.ALARM, Request.DEFAULT, update -> onChange.run()));
        } catch (ChannelException e) {
            // It has no value, as a service has none. Reading it fails too, and that is what the gather shows.
        }
    }

    private boolean anyHasReturned() {
        for (int i = 0; i < positions.length; i++) {
            if (channels[i] == null && source.has(name(i))) {
                return true;
            }
        }
        return false;
    }

    private String name(int index) {
        return GatherNames.withoutProtocol(definition.pvs().get(positions[index]));
    }

    /** Has those that fetch their values, such as other gathers, do so. It gives the members that failed to. */
    synchronized CompletableFuture<BitSet> refresh(Request request) {
        reopenIfNeeded();
        var failed = new BitSet();
        var waits = new ArrayList<CompletableFuture<?>>();
        for (int i = 0; i < positions.length; i++) {
            Channel channel = channels[i];
            if (channel != null && channel.rights().canRead()) {
                track(
                        i,
                        attempt(() -> channel.refresh(request)),
                        definition.connectLimit().toNanos(),
                        waits,
                        (index, failure) -> {
                            synchronized (failed) {
                                failed.set(index);
                            }
                        });
            }
        }
        return CompletableFuture.allOf(waits.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> failed);
    }

    synchronized void addTo(Snapshot snapshot, BitSet unrefreshed) {
        for (int i = 0; i < positions.length; i++) {
            Channel channel = channels[i];
            if (channel == null) {
                snapshot.setMissing(positions[i], Snapshot.DISCONNECTED);
            } else if (!channel.rights().canRead()) {
                snapshot.setMissing(positions[i], Snapshot.UNREADABLE);
            } else if (unrefreshed.get(i)) {
                snapshot.setMissing(positions[i], Snapshot.NO_ANSWER);
            } else {
                read(channel, positions[i], snapshot);
            }
        }
        sample.clear();
    }

    private void read(Channel channel, int member, Snapshot snapshot) {
        try {
            channel.read(sample);
        } catch (ChannelException e) {
            snapshot.setMissing(member, Snapshot.READ_FAILED);
            return;
        }
        if (!sample.isStructure()) {
            snapshot.set(
                    member,
                    sample.value(),
                    sample.alarm(),
                    Instant.EPOCH.plusNanos(sample.epochNanos()),
                    sample.userTag());
            return;
        }
        Structure whole = sample.getStructure();
        String path = valuePath(whole.type());
        snapshot.set(
                member,
                whole.has(path) ? whole.get(path) : whole,
                whole.type().find("alarm") instanceof StructureType
                        ? Alarm.from(whole.getStructure("alarm"))
                        : Alarm.NONE,
                whole.type().find("timeStamp") instanceof StructureType
                        ? TimeStamps.from(whole.getStructure("timeStamp"))
                        : Instant.EPOCH,
                0);
    }

    private static String valuePath(StructureType type) {
        return type.find("value.index") != null ? "value.index" : "value";
    }

    /** The members that the put has values for, and that the caller may not write. */
    synchronized List<String> forbidden(GatherPut put) {
        reopenIfNeeded();
        var names = new ArrayList<String>();
        for (int i = 0; i < positions.length; i++) {
            Channel channel = channels[i];
            if (channel != null
                    && put.hasValueFor(positions[i])
                    && !channel.rights().canWrite()) {
                names.add(name(i));
            }
        }
        return names;
    }

    /** Writes those that the put has values for, in order, and tells it of failures. */
    synchronized CompletableFuture<?> write(GatherPut put) {
        var waits = new ArrayList<CompletableFuture<?>>();
        long limit = definition.writeLimit().toNanos();
        for (int i = 0; i < positions.length; i++) {
            Channel channel = channels[i];
            int member = positions[i];
            if (put.hasValueFor(member)) {
                track(member, attempt(() -> write(channel, put.valueFor(member))), limit, waits, put::failed);
            }
        }
        sample.clear();
        return CompletableFuture.allOf(waits.toArray(CompletableFuture<?>[]::new));
    }

    private CompletionStage<Void> write(@Nullable Channel channel, Object value) {
        if (channel == null || !channel.rights().canWrite()) {
            throw new ChannelException(channel == null ? "disconnected" : "no write access");
        }
        Description description = channel.describe();
        if (!(description.type() instanceof StructureType type)) {
            if (value instanceof Structure) {
                throw new ChannelException("it takes no structure");
            }
            if (value instanceof Array array && array.length() > description.capacity()) {
                throw new ChannelException("it holds " + description.capacity() + " elements, not " + array.length());
            }
            ExactValues.check(value, description.type(), Protocol.LOCAL);
            return channel.put(sample.setValue(value), Request.BLOCKING);
        }
        String path = valuePath(type);
        Type field = type.find(path);
        if (field == null) {
            return channel.put(sample.setStructure(type.convert(value), ChangeSet.ALL), Request.BLOCKING);
        }
        ExactValues.check(value, field, Protocol.LOCAL);
        return channel.put(
                sample.setStructure(type.defaultValue().with(path, value), ChangeSet.of(type, path)), Request.BLOCKING);
    }

    private static CompletionStage<Void> attempt(Supplier<CompletionStage<Void>> operation) {
        try {
            return operation.get();
        } catch (ChannelException | IllegalArgumentException e) {
            return CompletableFuture.failedStage(e);
        }
    }

    /** Adds a wait for an operation that has not finished yet. The wait itself never fails, and never outlasts a limit. */
    @SuppressWarnings("ReferenceEquality") // DONE is a marker
    private static void track(
            int index,
            CompletionStage<Void> operation,
            long limitNanos,
            List<CompletableFuture<?>> waits,
            BiConsumer<Integer, String> onFailure) {
        if (operation != Channel.DONE) {
            waits.add(operation
                    .handle((done, failure) -> failure == null ? "" : GatherPut.describe(failure))
                    .toCompletableFuture()
                    .completeOnTimeout(GatherPut.UNFINISHED, limitNanos, TimeUnit.NANOSECONDS)
                    .thenAccept(reason -> {
                        if (!reason.isEmpty()) {
                            onFailure.accept(index, reason);
                        }
                    }));
        }
    }

    private void release() {
        subscriptions.forEach(Channel.Subscription::close);
        subscriptions.clear();
        for (int i = 0; i < channels.length; i++) {
            Channel channel = channels[i];
            channels[i] = null;
            if (channel != null) {
                channel.close();
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        release();
    }
}
