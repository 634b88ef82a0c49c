package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Protocol;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;

final class RawPvaClient extends RawClient {
    private static final Structure REQUEST = Request.parse("field(value)").toStructure();

    /** Of a longer message, only the start is kept. */
    private static final int KEPT_BYTES = 2048;

    private final MessageWriter writer = MessageWriter.ofClient(() -> out);
    private final MessageReader reader = new MessageReader();
    private final ByteBuf frame = Unpooled.buffer(PvaHeader.SIZE + KEPT_BYTES);
    private int nextId;
    private int payloadSize;

    RawPvaClient(ChildIoc ioc) throws IOException {
        super(ioc, Protocol.PVA);
    }

    @Override
    void greet() {
        writer.begin(PvaCommand.VALIDATION)
                .writeLong(0)
                .writeString("anonymous")
                .end();
    }

    @Override
    void create(String name, int clientId) {
        writer.begin(PvaCommand.CREATE_CHANNEL)
                .writeShort(1)
                .writeInt(clientId)
                .writeString(name)
                .end();
    }

    @Override
    int awaitChannel(int clientId) throws IOException {
        while (next() != PvaCommand.CREATE_CHANNEL) {
            // The handshake comes first.
        }
        assertThat(reader.readInt()).isEqualTo(clientId);
        int channel = reader.readInt();
        checkStatus();
        return channel;
    }

    @Override
    RawClient subscribe(int channel, boolean array) {
        setUp(PvaCommand.MONITOR, channel).writeByte(PvaCommand.Sub.START).end();
        return this;
    }

    @Override
    RawClient get(int channel, boolean array) {
        setUp(PvaCommand.GET, channel).writeByte(PvaCommand.Sub.DESTROY).end();
        return this;
    }

    @Override
    RawClient beginPut(int channel, long bytes) {
        setUp(PvaCommand.PUT, channel)
                .writeByte(PvaCommand.Sub.DESTROY)
                .writeBits(1 << 1)
                .writeByte(0xfe)
                .writeInt((int) bytes);
        int sizeField = out.writerIndex() + 4;
        writer.end();
        out.setIntLE(sizeField, out.getIntLE(sizeField) + (int) bytes);
        return this;
    }

    /** Sets up a request, and begins the message that follows. */
    private MessageWriter setUp(int command, int channel) {
        int id = nextId++;
        writer.begin(command).writeInt(channel).writeInt(id).writeByte(PvaCommand.Sub.INIT);
        writer.writeTypedStructure(REQUEST).end();
        return writer.begin(command).writeInt(channel).writeInt(id);
    }

    @Override
    long awaitAnswer() throws IOException {
        while (true) {
            int command = next();
            assertThat(command).isIn(PvaCommand.GET, PvaCommand.PUT, PvaCommand.MONITOR);
            reader.readInt();
            boolean init = reader.readByte() == PvaCommand.Sub.INIT;
            if (init || command != PvaCommand.MONITOR) {
                checkStatus();
            }
            if (!init) {
                if (command != PvaCommand.PUT && reader.readBits() != 0 && reader.remaining() >= Double.BYTES) {
                    lastValue = reader.readDouble();
                }
                return payloadSize;
            }
        }
    }

    private void checkStatus() throws Refusal {
        PvaStatus status = reader.readStatus();
        if (!status.succeeded()) {
            throw new Refusal(status.message());
        }
    }

    /** Reads up to the next message that is not for control. */
    private int next() throws IOException {
        do {
            in.readFully(frame.array(), 0, PvaHeader.SIZE);
        } while ((frame.getByte(2) & PvaHeader.CONTROL) != 0);
        payloadSize = frame.getIntLE(4);
        int kept = Math.min(payloadSize, KEPT_BYTES);
        in.readFully(frame.array(), PvaHeader.SIZE, kept);
        discard(payloadSize - kept);
        return reader.open(frame.setIntLE(4, kept).setIndex(0, PvaHeader.SIZE + kept), 0)
                .command();
    }
}
