package io.kicker.bench.internal.driver;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.pvdata.Events;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Channel Access: reads and monitors of DBR_TIME_DOUBLE. A write to PROC gets no reply, and one of a value does. */
final class CaLoadClient extends LoadClient {
    private static final DbrType READING = DbrType.of(DbrType.Family.TIME, DbfType.DOUBLE);
    private static final DbrType TRIGGER = DbrType.of(DbrType.Family.PLAIN, DbfType.CHAR);
    private static final DbrType SETTING = DbrType.of(DbrType.Family.PLAIN, DbfType.DOUBLE);
    private static final int ALL_ELEMENTS = 0;

    private final Payload payload = new Payload(socket, () -> {});
    private final ByteBuf headerBytes = Unpooled.buffer(CaHeader.EXTENDED_SIZE);
    private final CaHeader header = new CaHeader();
    private List<String> records = List.of();
    private int replyCommand;

    CaLoadClient(LoadSocket socket) {
        super(socket);
    }

    @Override
    void prepare(List<String> names, RequestKind kind) throws IOException {
        int[] serverIds = create(channels(names, kind));
        records = kind == RequestKind.CREATE ? names.subList(0, 1) : names;
        for (int i = 0; i < records.size(); i++) {
            if (kind == RequestKind.TRIGGER_AND_READ) {
                CaHeader.write(draft, CaCommand.WRITE, Long.BYTES, TRIGGER.code(), 1, serverIds[records.size() + i], i);
                draft.writeLongLE(1);
            }
            replyCommand = draftRequest(kind, serverIds[i], i);
        }
        if (kind == RequestKind.SUBSCRIBE) {
            sendDraft();
        } else {
            keepBatch(channels(records, kind).size(), records.size());
        }
    }

    /** Returns the command that answers it. */
    private int draftRequest(RequestKind kind, int serverId, int channel) {
        switch (kind) {
            case WRITE -> {
                CaHeader.write(draft, CaCommand.WRITE_NOTIFY, Double.BYTES, SETTING.code(), 1, serverId, channel);
                draft.writeDouble(0);
                markValue(ByteOrder.BIG_ENDIAN);
                return CaCommand.WRITE_NOTIFY;
            }
            case SUBSCRIBE -> {
                CaMessages.writeSubscribe(draft, READING, ALL_ELEMENTS, serverId, channel, Events.VALUE | Events.ALARM);
                return CaCommand.EVENT_ADD;
            }
            default -> {
                CaHeader.write(draft, CaCommand.READ_NOTIFY, 0, READING.code(), ALL_ELEMENTS, serverId, channel);
                return CaCommand.READ_NOTIFY;
            }
        }
    }

    private int[] create(List<String> channels) throws IOException {
        CaMessages.writeVersion(draft);
        CaMessages.writeNamed(draft, CaCommand.CLIENT_NAME, 0, 0, 0, 0, System.getProperty("user.name"));
        CaMessages.writeNamed(draft, CaCommand.HOST_NAME, 0, 0, 0, 0, "kicker-bench");
        for (int i = 0; i < channels.size(); i++) {
            CaMessages.writeCreateChannel(draft, channels.get(i), i);
        }
        sendDraft();
        var serverIds = new int[channels.size()];
        for (int i = 0; i < serverIds.length; i++) {
            await(CaCommand.CREATE_CHAN);
            serverIds[checked(header.parameter1(), serverIds.length)] = header.parameter2();
        }
        return serverIds;
    }

    @Override
    int takeReply(Receiver receiver) throws IOException {
        await(replyCommand);
        int channel = checked(header.parameter2(), records.size());
        if (header.parameter1() != Eca.NORMAL) {
            throw new ProtocolException(records.get(channel) + " was refused: " + Eca.describe(header.parameter1()));
        }
        if (replyCommand != CaCommand.WRITE_NOTIFY) {
            payload.skip(READING.valueOffset());
            receiver.accept(channel, payload.doubles(header.count()));
        }
        payload.skipRest();
        return channel;
    }

    private void await(int command) throws IOException {
        do {
            payload.skipRest();
            readHeader();
            switch (header.command()) {
                case CaCommand.ERROR ->
                    throw new ProtocolException("the server refused a request: " + Eca.describe(header.parameter2()));
                case CaCommand.CREATE_CH_FAIL, CaCommand.SERVER_DISCONN ->
                    throw new ProtocolException("the server lacks or dropped a channel");
                default -> {}
            }
        } while (header.command() != command);
    }

    private void readHeader() throws IOException {
        ByteBuffer in = socket.need(CaHeader.SIZE).order(ByteOrder.BIG_ENDIAN);
        headerBytes.clear().writeLong(in.getLong()).writeLong(in.getLong());
        if (CaHeader.messageSize(headerBytes, 0) < 0) {
            headerBytes.writeLong(socket.need(Long.BYTES).getLong());
        }
        payload.begin(header.read(headerBytes, 0).payloadSize(), ByteOrder.BIG_ENDIAN, false);
    }
}
