package io.kicker.bench.internal.codec;

import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.netty.buffer.ByteBuf;

/** The response to a GET of an NTScalar or NTScalarArray, through the codec that takes any structure. */
final class PvaReply implements Reply {
    private static final int REQUEST_ID_AND_STEP = 5;

    private final ByteBuf buffer;
    private final MessageWriter writer;
    private final MessageReader reader = new MessageReader();
    private final Structure sent;
    private final ChangeSet fields;
    private Structure received;

    PvaReply(ByteBuf buffer, Array elements) {
        this.buffer = buffer;
        writer = MessageWriter.ofServer(() -> buffer);
        boolean scalar = elements.length() == 1;
        StructureType type =
                scalar ? NormativeTypes.scalar(ScalarType.DOUBLE) : NormativeTypes.scalarArray(ScalarType.DOUBLE);
        received = type.defaultValue();
        sent = received.with("value", scalar ? elements.get(0) : elements)
                .with("timeStamp.secondsPastEpoch", TIME / 1_000_000_000)
                .with("timeStamp.nanoseconds", TIME % 1_000_000_000);
        fields = ChangeSet.of(type, "value", "alarm", "timeStamp");
    }

    @Override
    public void encode() {
        writer.begin(PvaCommand.GET).writeInt(1).writeByte(0).writeStatus(PvaStatus.OK);
        writer.writeChangeSet(fields).writePartial(sent, fields).end();
    }

    @Override
    public Structure decode() {
        reader.open(buffer, 0).skip(REQUEST_ID_AND_STEP);
        reader.readStatus();
        received = reader.readPartial(received, reader.readChangeSet());
        return received;
    }

    @Override
    public double lastElement() {
        return received.get("value") instanceof Array array
                ? array.getDouble(array.length() - 1)
                : received.getDouble("value");
    }
}
