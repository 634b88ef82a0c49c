package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A {@code state} link, which reads or sets one of the IOC's named flags. */
final class StateLink extends RecordLink {
    private static final List<String> FALSE_TEXTS = List.of("", "0");

    private final AtomicBoolean state;
    private final boolean inverted;

    StateLink(LinkSpec spec, AtomicBoolean state, boolean inverted) {
        super(spec);
        this.state = state;
        this.inverted = inverted;
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public ScalarType type() {
        return ScalarType.SHORT;
    }

    @Override
    public int capacity() {
        return 1;
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        into.setInteger(ScalarType.SHORT, state.get() == inverted ? 0 : 1);
        if (asText) {
            into.setString(Conversions.toText(into, 0));
        }
        return true;
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        if (!value.isArray() || value.getArray().length() > 0) {
            boolean set = value.type() == ScalarType.STRING
                    ? !FALSE_TEXTS.contains(Conversions.toText(value, 0))
                    : Conversions.toDouble(value) != 0;
            state.set(set != inverted);
        }
        return true;
    }
}
