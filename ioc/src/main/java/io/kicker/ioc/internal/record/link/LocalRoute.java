package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
import io.kicker.channel.internal.Labelled;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.internal.put.Assignment;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The way to a PV of the same IOC. It behaves as a client would, but uses no network and shares no lock. */
final class LocalRoute implements PvRoute {
    private final Channel channel;
    private final LinkTarget target;
    private final LinkWorkQueue updates;
    private final Description description;
    private Channel.@Nullable Subscription subscription;
    private volatile boolean closed;

    LocalRoute(Channel channel, LinkTarget target, LinkWorkQueue updates) {
        this.channel = channel;
        this.target = target;
        this.updates = updates;
        description = channel.describe();
    }

    void start() {
        target.setCapacity(description.capacity());
        if (!target.key().reads()) {
            tell(blank());
            return;
        }
        Channel.Subscription started = channel.monitor(Events.VALUE | Events.ALARM, Request.DEFAULT, this::enqueue);
        synchronized (this) {
            if (!closed) {
                subscription = started;
                return;
            }
        }
        started.close();
    }

    /** A link that only writes needs to know no more than the type. */
    private Sample blank() {
        if (description.type() instanceof StructureType type) {
            return new Sample().setValue(type.defaultValue());
        }
        var type = (ScalarType) description.type();
        return description.kind() == Description.Kind.ARRAY
                ? new Sample().setArray(Array.empty(type))
                : Conversions.toScalar(new Sample(), type, 0);
    }

    private void enqueue(Sample reused) {
        Sample copy = new Sample().copyFrom(reused);
        updates.add(() -> tell(copy), false);
    }

    private CompletionStage<?> tell(Sample sample) {
        if (!closed) {
            Metadata metadata = channel.metadata();
            target.heard(new LinkUpdate(sample, labelOf(sample, metadata), metadata));
        }
        return Channel.DONE;
    }

    private @Nullable String labelOf(Sample sample, Metadata metadata) {
        if (description.kind() != Description.Kind.ENUM) {
            return null;
        }
        int index = (int) sample.getLong();
        return channel instanceof Labelled labelled && !target.key().overPva()
                ? labelled.label(index)
                : Conversions.label(index, metadata.choices());
    }

    @Override
    public CompletionStage<?> put(Map<String, Object> values, Request request) {
        requireWritable();
        var sample = new Sample();
        if (description.isPlain()) {
            Object value = values.get("value");
            if (value == null) {
                throw new ChannelException("only the value of a record can be written");
            }
            return channel.put(sample.setValue(value), request);
        }
        channel.read(sample);
        Assignment assignment = Assignment.of(sample.getStructure(), values);
        return channel.put(sample.setStructure(assignment.content(), assignment.changes()), request);
    }

    @Override
    public CompletionStage<?> process() {
        requireWritable();
        return channel.process();
    }

    private void requireWritable() {
        if (!channel.rights().canWrite()) {
            throw new ChannelException("it is read-only, or the access rules forbid the write");
        }
    }

    /** As in Base, a link within the IOC learns of a read-only field only when its write is refused. */
    @Override
    public boolean canWrite() {
        return !closed;
    }

    @Override
    public void close() {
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
