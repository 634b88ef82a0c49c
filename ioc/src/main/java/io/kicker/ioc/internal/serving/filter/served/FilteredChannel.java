package io.kicker.ioc.internal.serving.filter.served;

import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.ForwardingChannel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.serving.filter.Filters;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A field that is read through filters. Puts go straight to the field. */
final class FilteredChannel extends ForwardingChannel {
    /** The size above which QSRV 2 takes a text field for an array of characters. */
    private static final int LARGEST_SHORT_TEXT = 41;

    private final boolean overCa;
    private final Filters filters;
    private final Description description;

    /** Whether the field shows a string, of which the filters are to see the characters. */
    private final boolean spelled;

    /** Whether the last character gives way to a NUL, as in any part of a string that Base sends. */
    private final boolean terminated;

    FilteredChannel(Channel field, FieldAddress address, Protocol protocol, Function<Description, Filters> fit) {
        super(field);
        overCa = protocol == Protocol.CA;
        Description shown = field.describe();
        int size = address.type() == BYTE ? address.capacity() : address.textSize();
        spelled = !overCa && shown.type() == STRING && (address.type() == BYTE || size > LARGEST_SHORT_TEXT);
        terminated = spelled || (address.asBytes() && shown.kind() == Kind.ARRAY);
        filters = fit.apply(spelled ? Description.array(BYTE, size, shown.recordType()) : shown);
        Description filtered = filters.describe();
        if (spelled && filtered.type() == BYTE) {
            description = shown;
        } else if (!overCa && filtered.kind() == Kind.ARRAY && filtered.capacity() == 1) {
            description = Description.scalar((ScalarType) filtered.type(), shown.recordType());
        } else {
            description = filtered;
        }
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public void read(Sample into) {
        delegate.read(into);
        filters.convert(spell(into));
        show(into);
    }

    private Sample spell(Sample value) {
        return spelled ? value.setArray(EpicsStrings.toBytes(value.getString())) : value;
    }

    /** Gives what left the filters the shape that was described. */
    private Sample show(Sample value) {
        if (terminated && value.type() == BYTE && value.getArray().length() > 0) {
            byte[] characters = new byte[value.getArray().length()];
            value.getArray().slice(0, characters.length - 1).writeTo(ByteBuffer.wrap(characters));
            value.setArray(Array.wrap(BYTE, characters));
        }
        if (!value.isArray() || description.kind() == Kind.ARRAY) {
            return value;
        } else if (spelled && value.type() == BYTE) {
            return value.setString(EpicsStrings.fromBytes(value.getArray()));
        }
        return Conversions.toScalar(
                value.getArray().length() == 0 ? value.setString("") : value, (ScalarType) description.type(), 0);
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        return delegate.monitor(events, request, new Updates(events, subscriber));
    }

    private final class Updates implements Subscriber {
        private final Predicate<Sample> passes = filters.start();
        private final Sample copy = new Sample();
        private final int asked;
        private final Subscriber subscriber;
        private boolean sent;

        /** Over pvAccess a subscription always hears of properties, so asking for them says nothing to the filters. */
        Updates(int events, Subscriber subscriber) {
            asked = overCa || events == Events.PROPERTY ? events : events & ~Events.PROPERTY;
            this.subscriber = subscriber;
        }

        @Override
        public void update(Sample sample) {
            int causes = sample.events() & asked;
            spell(copy.copyFrom(sample).setEvents(causes));
            if (causes != 0 && passes.test(copy)) {
                int all = sent ? copy.events() | (sample.events() & Events.PROPERTY) : Events.ALL;
                sent = true;
                subscriber.update(show(copy).setEvents(all));
            } else if (sent && !overCa && (sample.events() & Events.PROPERTY) != 0) {
                filters.convert(spell(copy.copyFrom(sample)));
                subscriber.update(show(copy).setEvents(Events.PROPERTY));
            }
            copy.clear();
        }
    }

    @Override
    public Optional<String> wouldLose(Sample value) {
        return filters.slices() ? Optional.of("a put to a slice replaces the whole array") : delegate.wouldLose(value);
    }

    @Override
    public boolean isCharacters() {
        return delegate.isCharacters() && description.type() == BYTE;
    }

    @Override
    public boolean isLink() {
        return delegate.isLink() && description.equals(delegate.describe());
    }
}
