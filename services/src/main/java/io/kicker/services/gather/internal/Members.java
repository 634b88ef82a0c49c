package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.ForwardingChannel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.services.gather.shared.ExactValues;
import io.kicker.services.gather.shared.GatherNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Those of a gather's members that are in one source, this IOC or a client, opened for one caller. */
final class Members implements AutoCloseable, Channel.Listener {
    /** What is asked of other IOCs. */
    static final Request READING = Request.parse("field(value,alarm,timeStamp)");

    static final Request WITH_UNITS = Request.parse("field(value,alarm,timeStamp,display)");

    private static final Request NEWEST = WITH_UNITS.withOption("queueSize", "1");
    private static final Request EVERY_PULSE = WITH_UNITS.withOption("queueSize", "256");

    /** Stands for a member that its source would not open. Every operation on it fails. */
    private static final Channel REFUSED = () -> Description.service("refused");

    /** Stands for a member that its source does not have. */
    private static final Channel ABSENT = new ForwardingChannel(REFUSED) {
        @Override
        public boolean isConnected() {
            return false;
        }
    };

    private final Source source;
    private final Caller caller;
    private final boolean local;
    private final boolean callerOnThisHost;
    private final GatherDefinition definition;
    private final int[] positions;
    private final @Nullable MemberWatcher watcher;
    private final Runnable onOutdated;
    private final List<Channel.Subscription> subscriptions = new ArrayList<>();
    private final Sample sample = new Sample();
    private volatile List<Channel> channels;
    private volatile boolean outdated = true;

    /** Those that were last fetched from other IOCs, if any were. Most gets do not ask for them. */
    private List<Units> fetchedUnits = List.of();

    private boolean incomplete;
    private boolean closed;

    private Members(
            Source source,
            Caller caller,
            boolean local,
            GatherDefinition definition,
            int[] positions,
            @Nullable MemberWatcher watcher,
            Runnable onOutdated) {
        this.source = source;
        this.caller = caller;
        this.local = local;
        this.definition = definition;
        this.positions = positions;
        this.watcher = watcher;
        this.onOutdated = onOutdated;
        callerOnThisHost = caller.isOnThisHost();
        channels = Collections.nCopies(positions.length, ABSENT);
    }

    /**
     * Members in this IOC, which are opened on first use and with the caller's rights.
     *
     * @param positions those of the members in the gather. An index, in this class, is one into these
     * @param watcher if there is one, the members are subscribed to, and it is told of them
     * @param onOutdated is run when they need {@linkplain #reopenIfNeeded reopening}
     */
    static Members local(
            Source ioc,
            Caller caller,
            GatherDefinition definition,
            int[] positions,
            @Nullable MemberWatcher watcher,
            Runnable onOutdated) {
        // Whatever the caller's own protocol, they are opened in the shape that pvData gives them.
        return new Members(ioc, caller.over(Protocol.LOCAL), true, definition, positions, watcher, onOutdated);
    }

    /** Members in other IOCs, which start to connect now, under the client's user. */
    static Members remote(
            Client client, GatherDefinition definition, int[] positions, @Nullable MemberWatcher watcher) {
        var members = new Members(
                client.source(), Caller.ofIoc(Protocol.LOCAL), false, definition, positions, watcher, () -> {});
        members.reopenIfNeeded();
        return members;
    }

    boolean isCallerOnThisHost() {
        return callerOnThisHost;
    }

    boolean isConnected(int index) {
        return channels.get(index).isConnected();
    }

    /** Whether some were not there when they were last looked for. There is no notice when they appear. */
    synchronized boolean isIncomplete() {
        return incomplete;
    }

    @Override
    public void rightsChanged() {
        removed();
    }

    @Override
    public void removed() {
        outdated = true;
        onOutdated.run();
    }

    synchronized void reopenIfNeeded() {
        if (closed || !(outdated || (incomplete && indices().anyMatch(i -> !isConnected(i) && source.has(name(i)))))) {
            return;
        }
        outdated = false;
        release();
        channels = indices().mapToObj(this::open).toList();
        incomplete = channels.contains(ABSENT);
    }

    private Channel open(int index) {
        Channel channel = REFUSED;
        try {
            // A client's channels reconnect by themselves, so they need no listener.
            channel = Objects.requireNonNullElse(source.open(name(index), caller, local ? this : NONE), ABSENT);
            if (watcher != null) {
                subscribe(channel, watcher, positions[index]);
            }
        } catch (ChannelException | IllegalArgumentException e) {
            // It is refused, or has no value. Reading it fails too, and that is what the gather shows.
            if (watcher != null) {
                watcher.lost(
                        positions[index],
                        channel.isConnected() ? Snapshot.alarmFor(Failure.of(e)) : Snapshot.DISCONNECTED);
            }
        }
        return channel;
    }

    private void subscribe(Channel channel, MemberWatcher told, int member) {
        if (local && !channel.rights().canRead()) {
            told.lost(member, Snapshot.UNREADABLE);
            return;
        }
        // Other servers send changes of units without being asked for those events.
        int events = Events.VALUE | Events.ALARM | (local ? Events.PROPERTY : 0);
        subscriptions.add(channel.monitor(
                events, definition.isAligned() ? EVERY_PULSE : NEWEST, new Watch(channel, told, member)));
    }

    private static final class Watch implements Channel.Subscriber {
        private final Channel channel;
        private final MemberWatcher watcher;
        private final int member;
        private Units units = Units.NONE;

        Watch(Channel channel, MemberWatcher watcher, int member) {
            this.channel = channel;
            this.watcher = watcher;
            this.member = member;
        }

        @Override
        public void update(Sample sample) {
            if (sample.isStructure() || (sample.events() & Events.PROPERTY) != 0) {
                units = Units.of(channel, sample);
            }
            watcher.update(member, MemberReading.of(sample, units));
        }

        @Override
        public void interrupted(Failure reason) {
            watcher.lost(member, Snapshot.alarmFor(reason));
        }
    }

    private IntStream indices() {
        return IntStream.range(0, positions.length);
    }

    private String name(int index) {
        String member = definition.pvs().get(positions[index]);
        return local ? GatherNames.withoutProtocol(member) : member;
    }

    /** Waits for those that are not yet connected and described, if they are connected or expected to be. */
    synchronized CompletableFuture<?> connect(IntPredicate expected, Duration timeout) {
        IntStream awaited =
                indices().filter(i -> isConnected(i) ? !hasValue(channels.get(i)) : !closed && expected.test(i));
        return source.connectAll(awaited.mapToObj(channels::get).toList(), timeout);
    }

    private static boolean hasValue(Channel channel) {
        return channel.describe().kind() != Description.Kind.SERVICE;
    }

    /** Has the members fetch their values. The result adds them to a snapshot. */
    synchronized CompletableFuture<Consumer<Snapshot>> refresh(Request request, Duration timeout) {
        reopenIfNeeded();
        return source.refreshAll(closed ? List.of() : channels, request, timeout)
                .thenApply(failures -> {
                    if (request.equals(WITH_UNITS)) {
                        keepUnits();
                    }
                    return snapshot -> addTo(snapshot, failures);
                });
    }

    private synchronized void keepUnits() {
        fetchedUnits = channels.stream().map(this::readUnits).toList();
        sample.clear();
    }

    private Units readUnits(Channel channel) {
        try {
            channel.read(sample);
            return Units.of(channel, sample);
        } catch (ChannelException e) {
            return Units.NONE;
        }
    }

    /** Adds the members' values as they are now, except for those that failed to refresh. */
    synchronized void addTo(Snapshot snapshot, Map<Integer, Failure> failures) {
        for (int i = 0; i < positions.length; i++) {
            Channel channel = channels.get(i);
            Failure failure = failures.isEmpty() ? null : failures.get(i);
            if (!channel.isConnected()) {
                snapshot.setMissing(positions[i], Snapshot.DISCONNECTED);
            } else if (!channel.rights().canRead()) {
                snapshot.setMissing(positions[i], Snapshot.UNREADABLE);
            } else if (failure != null) {
                snapshot.setMissing(positions[i], Snapshot.alarmFor(failure));
            } else {
                try {
                    channel.read(sample);
                    Units units = fetchedUnits.isEmpty() ? Units.of(channel, sample) : fetchedUnits.get(i);
                    snapshot.set(positions[i], MemberReading.of(sample, units));
                } catch (ChannelException e) {
                    snapshot.setMissing(positions[i], Snapshot.alarmFor(e.failure()));
                }
            }
        }
        sample.clear();
    }

    /** The members that the put has values for, and that the caller may not write. */
    synchronized List<String> forbidden(GatherPut put) {
        reopenIfNeeded();
        return indices()
                .filter(i -> put.hasValueFor(positions[i])
                        && isConnected(i)
                        && !channels.get(i).rights().canWrite())
                .mapToObj(this::name)
                .toList();
    }

    /** Writes those that the put has values for, in order, and tells it of failures. */
    synchronized CompletableFuture<?> write(GatherPut put) {
        int[] written = indices()
                .filter(i -> put.hasValueFor(positions[i]) && takes(i, put))
                .toArray();
        return source.assignAll(
                        Arrays.stream(written).mapToObj(channels::get).toList(),
                        Arrays.stream(written)
                                .mapToObj(i -> put.valueFor(positions[i]))
                                .toList(),
                        Request.BLOCKING,
                        definition.writeLimit())
                .thenAccept(failures -> failures.forEach((i, failure) -> put.failed(positions[written[i]], failure)));
    }

    /** Whether a member can take its value exactly. If not, the put is told why. */
    private boolean takes(int index, GatherPut put) {
        Channel channel = channels.get(index);
        try {
            if (!channel.isConnected() || !hasValue(channel)) {
                throw new IllegalArgumentException(channel.isConnected() ? "it has no value to write" : "disconnected");
            }
            ExactValues.check(put.valueFor(positions[index]), channel.describe(), channel.protocol());
            return true;
        } catch (IllegalArgumentException e) {
            put.failed(positions[index], Failure.of(e));
            return false;
        }
    }

    private void release() {
        subscriptions.forEach(Channel.Subscription::close);
        subscriptions.clear();
        channels.forEach(Channel::close);
        channels = Collections.nCopies(positions.length, ABSENT);
    }

    @Override
    public synchronized void close() {
        closed = true;
        release();
    }
}
