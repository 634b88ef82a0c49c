package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Protocol;
import io.kicker.pvdata.Events;
import java.io.IOException;

final class RawCaClient extends RawClient {
    private static final int EXTENDED = 0xffff;

    private int nextId;
    private int parameter1;
    private int parameter2;
    private int payloadSize;

    RawCaClient(ChildIoc ioc) throws IOException {
        super(ioc, Protocol.CA);
    }

    private static DbrType type(boolean array) {
        return DbrType.of(DbrType.Family.PLAIN, array ? DbfType.CHAR : DbfType.DOUBLE);
    }

    @Override
    void greet() {
        CaMessages.writeVersion(out);
    }

    @Override
    void create(String name, int clientId) {
        CaMessages.writeCreateChannel(out, name, clientId);
    }

    @Override
    int awaitChannel(int clientId) throws IOException {
        while (next() != CaCommand.CREATE_CHAN) {
            // The version and the rights come first.
        }
        assertThat(parameter1).isEqualTo(clientId);
        return parameter2;
    }

    @Override
    RawClient subscribe(int channel, boolean array) {
        CaMessages.writeSubscribe(out, type(array), 0, channel, nextId++, Events.VALUE);
        return this;
    }

    @Override
    RawClient get(int channel, boolean array) {
        CaHeader.write(out, CaCommand.READ_NOTIFY, 0, type(array).code(), 0, channel, nextId++);
        return this;
    }

    @Override
    RawClient beginPut(int channel, long bytes) {
        out.writeShort(CaCommand.WRITE_NOTIFY)
                .writeShort(EXTENDED)
                .writeShort(type(true).code())
                .writeShort(0);
        out.writeInt(channel).writeInt(nextId++).writeInt((int) bytes).writeInt((int) bytes);
        return this;
    }

    @Override
    long awaitAnswer() throws IOException {
        assertThat(next()).isIn(CaCommand.READ_NOTIFY, CaCommand.WRITE_NOTIFY, CaCommand.EVENT_ADD);
        assertThat(parameter1).isEqualTo(Eca.NORMAL);
        return payloadSize;
    }

    private int next() throws IOException {
        int command = in.readUnsignedShort();
        payloadSize = in.readUnsignedShort();
        in.skipNBytes(4);
        parameter1 = in.readInt();
        parameter2 = in.readInt();
        if (payloadSize == EXTENDED) {
            payloadSize = in.readInt();
            in.skipNBytes(4);
        }
        if (payloadSize == Double.BYTES) {
            lastValue = in.readDouble();
        } else {
            discard(payloadSize);
        }
        return command;
    }
}
