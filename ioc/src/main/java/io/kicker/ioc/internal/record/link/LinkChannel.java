package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The channel through which links reach one PV, in this IOC or another. It tells its {@link LinkTarget} what it hears.
 * Only {@link #canWrite} may be called under a record's lock.
 */
final class LinkChannel implements Channel.Subscriber {
    private static final Duration NO_TIMEOUT = Duration.ofDays(3650);

    private final Source source;
    private final Channel channel;
    private final LinkTarget target;
    private final LinkWorkQueue updates;
    private Channel.@Nullable Subscription subscription;
    private volatile boolean closed;

    /** Counts changes of state, so that the answer to an earlier one can be told from the present. */
    private int generation;

    LinkChannel(Source source, Channel channel, LinkTarget target, LinkWorkQueue updates) {
        this.source = source;
        this.channel = channel;
        this.target = target;
        this.updates = updates;
    }

    void start() {
        LinkTarget.Key key = target.key();
        if (!key.reads()) {
            if (channel.protocol() == Protocol.LOCAL) {
                tell(blank());
            } else {
                followConnection();
            }
            return;
        }
        Request request = Request.DEFAULT.withOption("queueSize", Integer.toString(key.queueSize()));
        Channel.Subscription started = channel.monitor(
                Events.VALUE | Events.ALARM, key.pipeline() ? request.withOption("pipeline", "true") : request, this);
        synchronized (this) {
            if (!closed) {
                subscription = started;
                return;
            }
        }
        started.close();
    }

    /** Links that write do not subscribe. They need only the PV's type, whenever it has connected. */
    void followConnection() {
        updates.add(
                () -> {
                    int present = ++generation;
                    if (!channel.isConnected()) {
                        target.lost();
                        return Channel.DONE;
                    }
                    var unused = source.connectAll(List.of(channel), NO_TIMEOUT)
                            .thenAccept(failures -> updates.add(
                                    () -> failures.isEmpty() && present == generation ? tell(blank()) : Channel.DONE,
                                    true));
                    return Channel.DONE;
                },
                true);
    }

    private Sample blank() {
        Description description = channel.describe();
        if (description.type() instanceof StructureType type) {
            return new Sample().setValue(type.defaultValue());
        }
        var type = (ScalarType) description.type();
        return description.kind() == Description.Kind.ARRAY
                ? new Sample().setArray(Array.empty(type))
                : Conversions.toScalar(new Sample(), type, 0);
    }

    @Override
    public void update(Sample reused) {
        Sample copy = new Sample().copyFrom(reused);
        updates.add(() -> tell(copy), false);
    }

    @Override
    public void interrupted(Failure reason) {
        if (reason.kind() != Failure.Kind.NOT_CONNECTED) {
            LoggerFactory.getLogger(LinkChannel.class)
                    .warn("A link cannot read {}: {}", target.key().name(), reason.text());
        }
        target.lost();
    }

    private CompletionStage<?> tell(Sample sample) {
        if (!closed) {
            Description description = channel.describe();
            Metadata metadata = channel.metadata();
            String label = null;
            if (description.kind() == Description.Kind.ENUM) {
                int index = (int) sample.getLong();
                label = target.key().overPva() ? Conversions.label(index, metadata.choices()) : channel.label(index);
            }
            target.heard(new LinkUpdate(sample, label, metadata), description.capacity());
        }
        return Channel.DONE;
    }

    CompletionStage<?> put(Object value, Request request) {
        return writable().assign(value, request);
    }

    CompletionStage<?> process() {
        return writable().process();
    }

    private Channel writable() {
        if (!channel.rights().canWrite()) {
            throw new ChannelException("it is read-only, or the access rules forbid the write");
        }
        return channel;
    }

    /** As in Base, a link within the IOC learns of a read-only field only when its write is refused. */
    boolean canWrite() {
        return !closed
                && (channel.protocol() == Protocol.LOCAL || channel.rights().canWrite());
    }

    void close() {
        Channel.Subscription running;
        synchronized (this) {
            closed = true;
            running = subscription;
        }
        if (running != null) {
            running.close();
        }
        channel.close();
    }
}
