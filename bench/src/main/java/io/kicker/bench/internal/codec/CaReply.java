package io.kicker.bench.internal.codec;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrDecoder;
import io.kicker.ca.shared.DbrEncoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.netty.buffer.ByteBuf;

/** A READ_NOTIFY of DBR_TIME_DOUBLE. */
final class CaReply implements Reply {
    private static final DbrType TYPE = DbrType.of(DbrType.Family.TIME, DbfType.DOUBLE);

    private final ByteBuf buffer;
    private final Array elements;
    private final Sample sent;
    private final Sample received = new Sample();
    private final CaHeader header = new CaHeader();

    CaReply(ByteBuf buffer, Array elements) {
        this.buffer = buffer;
        this.elements = elements;
        sent = new Sample().setDouble(elements.getDouble(0)).setTime(TIME, 0);
    }

    @Override
    public void encode() {
        int count = elements.length();
        CaHeader.write(buffer, CaCommand.READ_NOTIFY, (int) TYPE.size(count), TYPE.code(), count, Eca.NORMAL, 1);
        DbrEncoder.writePrefix(buffer, TYPE, sent, Metadata.NONE);
        if (count == 1) {
            DbrEncoder.writeScalar(buffer, DbfType.DOUBLE, sent, 0);
        } else {
            DbrEncoder.writeElements(buffer, elements);
        }
    }

    @Override
    public Sample decode() {
        header.read(buffer, 0);
        if (header.count() == 1) {
            DbrDecoder.readScalar(buffer, header, TYPE, received);
        } else {
            received.setArray(DbrDecoder.readArray(buffer, header, TYPE));
        }
        return DbrDecoder.readAlarmAndTime(buffer, header, TYPE, received);
    }

    @Override
    public double lastElement() {
        return received.isArray() ? received.getArray().getDouble(elements.length() - 1) : received.getDouble();
    }
}
