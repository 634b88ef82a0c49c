package io.kicker.bench.internal.driver;

import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/** pvAccess: a request for each record and a PUT for each PROC, set up once. A channel and its request share a number. */
final class PvaLoadClient extends LoadClient {
    private static final String READING = "field(value,alarm,timeStamp)";
    private static final Field SCALAR = NormativeTypes.scalar(ScalarType.DOUBLE).field(0);
    private static final Field ARRAY =
            NormativeTypes.scalarArray(ScalarType.DOUBLE).field(0);
    private static final int STATUS_OK = 0xff;
    private static final int LONG_SIZE = 0xfe;
    private static final int WHOLE_OR_FIRST_FIELD = 0b11;
    private static final int RECEIVE_BYTES = 1 << 16;

    private final Payload payload = new Payload(socket, this::readHeader);
    private final MessageWriter writer = MessageWriter.ofClient(() -> draft);
    private final ByteBuf body = Unpooled.buffer();
    private final ByteBuf whole = Unpooled.buffer();
    private final MessageWriter framer = MessageWriter.ofServer(() -> whole);
    private final MessageReader reader = new MessageReader();
    private List<String> channels = List.of();
    private Scalar[] scalars = new Scalar[0];
    private boolean[] isArray = new boolean[0];
    private int command;
    private int recordCommand;

    /** A server may leave out a scalar that has not changed. */
    private static final class Scalar implements Doubles {
        private double latest = Double.NaN;

        @Override
        public int length() {
            return 1;
        }

        @Override
        public double at(int index) {
            return latest;
        }
    }

    PvaLoadClient(LoadSocket socket) {
        super(socket);
    }

    @Override
    void prepare(List<String> names, RequestKind kind) throws IOException {
        channels = channels(names, kind);
        introduce();
        int[] serverIds = create();
        List<String> records = kind == RequestKind.CREATE ? names.subList(0, 1) : names;
        channels = channels(records, kind);
        scalars = records.stream().map(name -> new Scalar()).toArray(Scalar[]::new);
        isArray = new boolean[records.size()];
        recordCommand = kind == RequestKind.WRITE
                ? PvaCommand.PUT
                : kind == RequestKind.SUBSCRIBE ? PvaCommand.MONITOR : PvaCommand.GET;
        StructureType[] types = initialise(serverIds, kind);
        for (int i = 0; i < records.size(); i++) {
            isArray[i] = holdsArray(records.get(i), types[i]);
            if (kind == RequestKind.TRIGGER_AND_READ) {
                draftPut(records.size() + i, serverIds, types);
            }
            if (kind == RequestKind.WRITE) {
                draftPut(i, serverIds, types);
                markValue(payload.order());
            } else {
                begin(i, serverIds, kind == RequestKind.SUBSCRIBE ? PvaCommand.Sub.START : 0)
                        .end();
            }
        }
        if (kind == RequestKind.SUBSCRIBE) {
            sendDraft();
        } else {
            keepBatch(channels.size(), channels.size());
        }
    }

    private void draftPut(int channel, int[] serverIds, StructureType[] types) {
        ChangeSet value = ChangeSet.of(types[channel], "value");
        begin(channel, serverIds, 0)
                .writeChangeSet(value)
                .writePartial(types[channel].defaultValue().with("value", 1), value)
                .end();
    }

    private static boolean holdsArray(String name, StructureType type) throws ProtocolException {
        if (type.indexOf("value") == 0) {
            if (type.field(0).equals(SCALAR)) {
                return false;
            } else if (type.field(0).equals(ARRAY)) {
                return true;
            }
        }
        throw new ProtocolException("wrong reply: " + name + " does not start with a value of doubles");
    }

    private void introduce() throws IOException {
        awaitWhole(PvaCommand.VALIDATION);
        writer.order(payload.order())
                .begin(PvaCommand.VALIDATION)
                .writeInt(RECEIVE_BYTES)
                .writeShort(Short.MAX_VALUE)
                .writeShort(0);
        Structure identity = Structure.of(Map.of("user", System.getProperty("user.name"), "host", "kicker-bench"));
        writer.writeString("ca").writeTypedStructure(identity).end();
        sendDraft();
        check(awaitWhole(PvaCommand.VALIDATED).readStatus(), "the connection");
    }

    private int[] create() throws IOException {
        for (int i = 0; i < channels.size(); i++) {
            writer.begin(PvaCommand.CREATE_CHANNEL)
                    .writeShort(1)
                    .writeInt(wireId(i))
                    .writeString(channels.get(i))
                    .end();
        }
        sendDraft();
        var serverIds = new int[channels.size()];
        for (int i = 0; i < serverIds.length; i++) {
            MessageReader reply = awaitWhole(PvaCommand.CREATE_CHANNEL);
            int channel = channelOf(reply.readInt());
            serverIds[channel] = reply.readInt();
            check(reply.readStatus(), channels.get(channel));
        }
        return serverIds;
    }

    private StructureType[] initialise(int[] serverIds, RequestKind kind) throws IOException {
        String request = switch (kind) {
            case PROCESS_AND_READ -> "record[process=true]" + READING;
            case WRITE -> "record[block=true]field(value)";
            default -> READING;
        };
        Structure ofRecord = Request.parse(request).toStructure();
        Structure ofTrigger = Request.parse("field(value)").toStructure();
        for (int i = 0; i < channels.size(); i++) {
            begin(i, serverIds, PvaCommand.Sub.INIT)
                    .writeTypedStructure(i < scalars.length ? ofRecord : ofTrigger)
                    .end();
        }
        sendDraft();
        var types = new StructureType[channels.size()];
        for (int i = 0; i < types.length; i++) {
            await(recordCommand, PvaCommand.PUT);
            MessageReader reply = rest();
            int channel = channelOf(reply.readInt());
            reply.readByte();
            check(reply.readStatus(), channels.get(channel));
            if (!(reply.readType() instanceof StructureType type)) {
                throw new ProtocolException("wrong reply: " + channels.get(channel) + " is not a structure");
            }
            types[channel] = type;
        }
        return types;
    }

    private MessageWriter begin(int channel, int[] serverIds, int subcommand) {
        return writer.begin(channel < scalars.length ? recordCommand : PvaCommand.PUT)
                .writeInt(serverIds[channel])
                .writeInt(wireId(channel))
                .writeByte(subcommand);
    }

    /** pvAccessCPP takes 0 for no number at all. */
    private static int wireId(int channel) {
        return channel + 1;
    }

    private int channelOf(int wireId) throws ProtocolException {
        return checked(wireId - 1, channels.size());
    }

    @Override
    int takeReply(Receiver receiver) throws IOException {
        await(recordCommand, PvaCommand.PUT);
        int channel = channelOf(payload.readInt());
        int subcommand = payload.readByte();
        if (command == PvaCommand.MONITOR && subcommand != 0) {
            throw new ProtocolException("the server ended the monitor of " + channels.get(channel));
        }
        int status = command == PvaCommand.MONITOR ? STATUS_OK : payload.readByte();
        if (status != STATUS_OK) {
            skipStatus(status, channels.get(channel));
        }
        if (command != PvaCommand.PUT) {
            receiver.accept(channel, readValue(channel));
        }
        payload.skipRest();
        return channel;
    }

    /** The kinds OK and WARNING may come with a message and a stack trace too. */
    private void skipStatus(int kind, String subject) throws IOException {
        if (kind > 1) {
            throw new ProtocolException(subject + " was refused: " + Printable.of(rest().readString()));
        }
        payload.skip(readSize());
        payload.skip(readSize());
    }

    private Doubles readValue(int channel) throws IOException {
        int bitSetBytes = readSize();
        int lowest = bitSetBytes >= Long.BYTES && payload.order() == ByteOrder.BIG_ENDIAN ? Long.BYTES - 1 : 0;
        boolean sent = false;
        for (int i = 0; i < bitSetBytes; i++) {
            int bits = payload.readByte();
            sent |= i == lowest && (bits & WHOLE_OR_FIRST_FIELD) != 0;
        }
        if (isArray[channel]) {
            return payload.doubles(sent ? readSize() : 0);
        }
        if (sent) {
            scalars[channel].latest = payload.readDouble();
        }
        return scalars[channel];
    }

    private int readSize() throws IOException {
        int first = payload.readByte();
        return first < LONG_SIZE ? first : first == LONG_SIZE ? payload.readInt() : 0;
    }

    private static void check(PvaStatus status, String subject) throws ProtocolException {
        if (!status.succeeded()) {
            throw new ProtocolException(subject + " was refused: " + Printable.of(status.message()));
        }
    }

    private MessageReader awaitWhole(int wanted) throws IOException {
        await(wanted, wanted);
        return rest();
    }

    private void await(int wanted, int orElse) throws IOException {
        do {
            payload.skipRest();
            readHeader();
            if (command == PvaCommand.DESTROY_CHANNEL) {
                throw new ProtocolException("the server dropped a channel");
            }
        } while (command != wanted && command != orElse);
    }

    /** What is left of the message, for Kicker's decoder. */
    private MessageReader rest() throws IOException {
        payload.copyRest(body.clear());
        whole.clear();
        framer.order(payload.order()).begin(command).writeBytes(body).end();
        return reader.open(whole, 0);
    }

    /** Passes over control messages, which may come between segments too. */
    private void readHeader() throws IOException {
        int flags;
        do {
            ByteBuffer in = socket.need(PvaHeader.SIZE);
            if ((in.get() & 0xff) != PvaHeader.MAGIC) {
                throw new ProtocolException("wrong reply: not a pvAccess message");
            }
            in.get();
            flags = in.get();
            command = in.get();
            ByteOrder order = (flags & PvaHeader.BIG_ENDIAN) != 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            // Middle segments have the first one's flag too.
            payload.begin(
                    Integer.toUnsignedLong(in.order(order).getInt()), order, (flags & PvaHeader.FIRST_SEGMENT) != 0);
        } while ((flags & PvaHeader.CONTROL) != 0);
    }
}
