package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A link to a field in the same database. The two records share a lock. */
public class DatabaseLink extends RecordLink {
    /** How many links metadata is followed through, which also ends a loop of them. */
    private static final int MOST_HOPS = 16;

    private final FieldAddress address;
    private final DbRecord target;

    protected DatabaseLink(LinkSpec spec, FieldAddress address) {
        super(spec);
        this.address = address;
        target = address.record();
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public FieldAddress local() {
        return address;
    }

    @Override
    public ScalarType type() {
        return address.type();
    }

    @Override
    public int capacity() {
        return address.capacity();
    }

    @Override
    public @Nullable Metadata metadata() {
        LockSet set = LockSet.of(target);
        if (set.metadataHops >= MOST_HOPS) {
            return null;
        }
        set.metadataHops++;
        try {
            return target.present(address.field()).toMetadata("", type().isFloating(), 0, List.of(), false);
        } finally {
            set.metadataHops--;
        }
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        if (!address.asBytes() && (address.isUnset() || (address.field() instanceof LinkField && !asText))) {
            return false;
        }
        if (asText && address.kind() != Kind.ARRAY) {
            into.setString(EpicsStrings.clip(address.field().text(target), EpicsStrings.SHORT));
        } else {
            address.read(into);
            if (asText) {
                int precision = target.present(address.field()).precision();
                into.setArray(Conversions.convert(into.getArray(), ScalarType.STRING, precision));
            }
        }
        target.readStatus(into);
        if (owner != target) {
            spec().inheritance().pass(target.alarm.condition(), target.alarm.severity(), target.alarmMessage, owner);
        }
        return true;
    }

    @Override
    public boolean readTime(Sample into) {
        into.setTime(target.time(), target.userTag);
        return true;
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        spec().inheritance().pass(owner.raisedCondition, owner.raisedSeverity, owner.raisedMessage, target);
        target.put(address.field(), address.decode(value));
        if (address.field() == target.common.proc || (spec().mode() == LinkSpec.Mode.PP && target.isPassive())) {
            owner.processor.call(target);
        }
        return true;
    }

    @Override
    public void forward(DbRecord owner) {
        if (target.isPassive()) {
            owner.processor.call(target);
        }
    }
}
