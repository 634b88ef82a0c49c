package io.kicker.pva.internal.server;

import io.kicker.channel.Description;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The normative type that a scalar, enumeration or array is served as. It has fewer than 64 fields, so a set of them
 * is a {@code long}. Which are sent, and when, follows QSRV 2.
 */
final class PlainLayout implements PvaLayout {
    private static final Map<Description.Kind, Map<Type, PlainLayout>> SHARED = new ConcurrentHashMap<>();

    final ScalarType element;
    final boolean isArray;
    final long value;
    final long choices;
    final long severity;
    final long status;
    final long message;
    final long seconds;
    final long nanoseconds;
    final long userTag;
    final MetadataFields metadata;

    final long leaves;

    /** The value, and the structures around it. */
    final long aroundValue;

    /** The fields that a get and a monitor's first update carry. The rest keep their defaults for ever. */
    final long all;

    private final StructureType type;
    private final byte[] encodedType;
    private volatile @Nullable Planned last;

    private record Planned(Request request, FieldSelection plan) {}

    /** There are few layouts, so all channels share them. */
    static PlainLayout of(Description plain) {
        return SHARED.computeIfAbsent(plain.kind(), kind -> new ConcurrentHashMap<>())
                .computeIfAbsent(plain.type(), element -> new PlainLayout(plain.normativeType()));
    }

    private PlainLayout(StructureType type) {
        this.type = type;
        String valuePath = PlainValue.path(type);
        Type valueType = Objects.requireNonNull(type.find(valuePath));
        isArray = valueType instanceof ArrayType;
        element = (ScalarType) (valueType instanceof ArrayType array ? array.element() : valueType);
        value = bit(type, valuePath);
        leaves = ChangeSet.ALL.leaves(type).toWords()[0];
        aroundValue = 1 | bit(type, "value") | value;
        choices = bit(type, "value.choices");
        severity = bit(type, "alarm.severity");
        status = bit(type, "alarm.status");
        message = bit(type, "alarm.message");
        seconds = bit(type, "timeStamp.secondsPastEpoch");
        nanoseconds = bit(type, "timeStamp.nanoseconds");
        userTag = bit(type, "timeStamp.userTag");
        metadata = new MetadataFields(type, element);
        all = changedBy(Events.ALL) | metadata.form;
        encodedType = encode(type);
    }

    /** The bit of the field at a path; 0 if the type lacks it. */
    static long bit(StructureType type, String path) {
        return type.find(path) == null ? 0 : 1L << type.offset(path);
    }

    private static byte[] encode(StructureType type) {
        ByteBuf bytes = Unpooled.buffer();
        MessageWriter.ofServer(() -> bytes).begin(0).writeType(type).end();
        return ByteBufUtil.getBytes(bytes.skipBytes(PvaHeader.SIZE));
    }

    @Override
    public StructureType type() {
        return type;
    }

    @Override
    public void writeType(MessageWriter out) {
        out.writeBytes(encodedType);
    }

    @Override
    public FieldSelection plan(Request request) {
        // Most requests are alike, and a batch runs faster if they share one plan.
        Planned known = last;
        if (known == null || !known.request().equals(request)) {
            known = new Planned(
                    request,
                    new PlainSelection(this, select(request).leaves(type).toWords()[0]));
            last = known;
        }
        return known.plan();
    }

    long changedBy(int events) {
        return ((events & ~Events.PROPERTY) == 0 ? 0 : value | seconds | nanoseconds | userTag)
                | ((events & Events.ALARM) == 0 ? 0 : severity | status | message)
                | ((events & Events.PROPERTY) == 0 ? 0 : choices | metadata.properties);
    }
}
