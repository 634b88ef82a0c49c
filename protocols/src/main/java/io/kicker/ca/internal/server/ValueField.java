package io.kicker.ca.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.ForwardingChannel;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a structured channel as a plain one: its {@code value} field, with the alarm, time and metadata beside it. */
final class ValueField extends ForwardingChannel {
    private final StructureType type;
    private final Description description;
    private final String path;
    private final ChangeSet valueLeaf;

    private ValueField(Channel whole, StructureType type) {
        super(whole);
        this.type = type;
        path = PlainValue.path(type);
        valueLeaf = ChangeSet.of(type, path);
        Description outer = whole.describe();
        Type value = Objects.requireNonNull(type.find(path));
        if (PlainValue.isEnumIn(type)) {
            description = Description.enumeration(outer.recordType());
        } else if (value instanceof ArrayType array) {
            description = Description.array((ScalarType) array.element(), outer.capacity(), outer.recordType());
        } else {
            description = Description.scalar((ScalarType) value, outer.recordType());
        }
    }

    /** Null unless the channel has a {@code value} that is a scalar, an enum or an array of scalars. */
    static @Nullable Channel of(Channel whole) {
        return whole.describe().type() instanceof StructureType type && PlainValue.isIn(type)
                ? new ValueField(whole, type)
                : null;
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Metadata metadata() {
        var present = new Sample();
        delegate.read(present);
        return Metadata.from(present.getStructure());
    }

    @Override
    public String label(int index) {
        return Conversions.label(index, metadata().choices());
    }

    @Override
    public void read(Sample into) {
        delegate.read(into);
        extract(into.getStructure(), into);
    }

    private Sample extract(Structure from, Sample into) {
        Object value = from.get(path);
        if (value instanceof Array array) {
            into.setArray(array);
        } else if (value instanceof Number number && ((ScalarType) description.type()).isInteger()) {
            var integer = (ScalarType) description.type();
            into.setInteger(integer, integer.wrap(number.longValue()));
        } else {
            into.setValue(value);
        }
        return into.setAlarmAndTime(from);
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        var element = (ScalarType) description.type();
        Object converted = switch (description.kind()) {
            case ENUM -> Conversions.toIndex(value, metadata().choices());
            case ARRAY -> Conversions.toArray(value, element, description.capacity(), Metadata.NO_PRECISION);
            default ->
                Conversions.toScalar(value, element, Metadata.NO_PRECISION).value();
        };
        try {
            value.setStructure(type.defaultValue().with(path, converted), valueLeaf);
        } catch (IllegalArgumentException e) {
            throw new ChannelException(String.valueOf(e.getMessage()), e);
        }
        return delegate.put(value, request);
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        ChangeSet wanted = leaves(events, Events.VALUE | Events.ARCHIVE, path)
                .or(leaves(events, Events.ALARM, "alarm"))
                .or(leaves(events, Events.PROPERTY, "display", "control", "valueAlarm", "value.choices"));
        return delegate.monitor(events, request, new Subscriber() {
            private final Sample plain = new Sample();
            private boolean started;

            @Override
            public void update(Sample update) {
                if (!started || !update.changes().leaves(type).and(wanted).isEmpty()) {
                    started = true;
                    subscriber.update(extract(update.getStructure(), plain).setEvents(update.events()));
                    plain.clear();
                }
            }
        });
    }

    /** The fields whose change is one of the given kinds of event, if any of those is asked for. */
    private ChangeSet leaves(int asked, int kinds, String... paths) {
        String[] present =
                Stream.of(paths).filter(field -> type.find(field) != null).toArray(String[]::new);
        return (asked & kinds) == 0
                ? ChangeSet.NONE
                : ChangeSet.of(type, present).leaves(type);
    }
}
