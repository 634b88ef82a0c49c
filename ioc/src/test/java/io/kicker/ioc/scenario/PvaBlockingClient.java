package io.kicker.ioc.scenario;

import static io.kicker.ioc.scenario.Answers.FAILED;
import static io.kicker.ioc.scenario.Answers.OK;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.kicker.ioc.scenario.Scenario.Move;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaCommand.Sub;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;

/** Makes a scenario's moves over pvAccess. */
final class PvaBlockingClient extends BlockingClient {
    private final MessageWriter writer = MessageWriter.ofClient(() -> out);
    private final MessageReader reader = new MessageReader();
    private final Queue<Object> handshake = new ArrayDeque<>();
    private final Map<String, Integer> channels = new HashMap<>();
    private final Map<Integer, Queue<Object>> requests = new HashMap<>();
    private final Map<Integer, StructureType> types = new HashMap<>();
    private final Set<Integer> answered = new HashSet<>();
    private int lastId;

    PvaBlockingClient(int port) throws IOException {
        super(port);
        await(handshake);
        writer.begin(PvaCommand.VALIDATION).writeInt(1 << 16).writeShort(0x7fff).writeShort(0);
        writer.writeString("anonymous").writeType(null).end();
        await(handshake);
        open(MARKER);
    }

    private Queue<Object> newRequest() {
        requests.put(++lastId, new ArrayDeque<>());
        return requests.get(lastId);
    }

    @Override
    boolean open(String name) throws IOException {
        if (!channels.containsKey(name)) {
            Queue<Object> answers = newRequest();
            writer.begin(PvaCommand.CREATE_CHANNEL)
                    .writeShort(1)
                    .writeInt(lastId)
                    .writeString(name)
                    .end();
            if (await(answers) instanceof Integer serverId) {
                channels.put(name, serverId);
            }
        }
        return channels.containsKey(name);
    }

    /** Sets up a request, which then has the latest id, and says whether the server took it. */
    private boolean setUp(int command, String name, String request) throws IOException {
        Queue<Object> answers = newRequest();
        begin(command, name)
                .writeByte(Sub.INIT)
                .writeTypedStructure(Request.parse(request).toStructure())
                .end();
        return await(answers).equals(OK);
    }

    private MessageWriter begin(int command, String name) {
        return writer.begin(command).writeInt(channels.get(name)).writeInt(lastId);
    }

    @Override
    Object read(String name, Move move) throws IOException {
        if (!setUp(PvaCommand.GET, name, move.option("request", ""))) {
            return FAILED;
        } else if (move.verb().equals("type")) {
            StructureType type = types.get(lastId);
            var outline = new LinkedHashMap<String, Object>();
            outline.put("id", type.id().isEmpty() ? "structure" : type.id());
            outline.put("order", type.fields().stream().map(Field::name).collect(joining(" ")));
            return outline;
        }
        begin(PvaCommand.GET, name).writeByte(Sub.DESTROY).end();
        return await(requests.get(lastId));
    }

    @Override
    Queue<Object> put(String name, Move move) throws IOException {
        String usual = move.verb().equals("write") ? "" : "record[block=true]";
        if (!setUp(PvaCommand.PUT, name, move.option("request", usual))) {
            return holding(FAILED);
        }
        StructureType type = types.get(lastId);
        JsonNode fields = move.value().isObject()
                ? move.value()
                : JsonNodeFactory.instance
                        .objectNode()
                        .set(type.find("value") instanceof StructureType ? "value.index" : "value", move.value());
        ChangeSet marked = ChangeSet.of(
                type, fields.properties().stream().map(Map.Entry::getKey).toArray(String[]::new));
        begin(PvaCommand.PUT, name).writeByte(Sub.DESTROY).writeChangeSet(marked);
        writer.writePartial(PvJson.update(type.defaultValue(), fields.toString()), marked)
                .end();
        Queue<Object> answers = requests.get(lastId);
        catchUp();
        return answers;
    }

    @Override
    Queue<Object> watch(String name, Move move) throws IOException {
        return subscribe(name, move.option("request", ""));
    }

    private Queue<Object> subscribe(String name, String request) throws IOException {
        if (!setUp(PvaCommand.MONITOR, name, request)) {
            return holding(FAILED);
        }
        begin(PvaCommand.MONITOR, name).writeByte(Sub.START).end();
        return requests.get(lastId);
    }

    @Override
    void catchUp() throws IOException {
        await(subscribe(MARKER, "field(value)"));
        begin(PvaCommand.DESTROY_REQUEST, MARKER).end();
    }

    @Override
    void receive() throws IOException {
        ByteBuf message = Unpooled.buffer().writeLong(in.readLong());
        int flags = message.getByte(2);
        if ((flags & PvaHeader.CONTROL) != 0) {
            return;
        }
        message.writeBytes(
                in.readNBytes((flags & PvaHeader.BIG_ENDIAN) != 0 ? message.getInt(4) : message.getIntLE(4)));
        switch (reader.open(message, 0).command()) {
            case PvaCommand.VALIDATION, PvaCommand.VALIDATED -> handshake.add(OK);
            case PvaCommand.CREATE_CHANNEL -> {
                Queue<Object> answers = requests.get(reader.readInt());
                int serverId = reader.readInt();
                answers.add(reader.readStatus().succeeded() ? serverId : FAILED);
            }
            case PvaCommand.GET, PvaCommand.PUT, PvaCommand.MONITOR -> {
                int id = reader.readInt();
                requests.get(id).add(decode(id));
            }
            default -> {}
        }
    }

    private Object decode(int id) {
        int subcommand = reader.readByte();
        boolean isUpdate = reader.command() == PvaCommand.MONITOR && subcommand == 0;
        if (!isUpdate && !reader.readStatus().succeeded()) {
            return FAILED;
        } else if ((subcommand & Sub.INIT) != 0) {
            types.put(id, (StructureType) reader.readType());
            return OK;
        }
        return reader.command() == PvaCommand.PUT ? OK : fields(types.get(id), answered.add(id));
    }

    /** All the fields at first, and later those that were sent, with their count. Times are only counted. */
    private Map<String, Object> fields(StructureType type, boolean first) {
        ChangeSet marked = reader.readChangeSet();
        Structure value = reader.readPartial(type.defaultValue(), marked);
        var answer = new LinkedHashMap<String, Object>();
        ChangeSet shown = first ? ChangeSet.ALL : marked;
        shown.paths(type).stream()
                .filter(path -> !path.contains("timeStamp."))
                .forEach(path -> answer.put(path, plain(value.get(path))));
        answer.put("marked", shown.paths(type).size());
        return answer;
    }

    private static Object plain(Object value) {
        if (value instanceof Any any) {
            return plain(Objects.requireNonNullElse(any.value(), "(empty)"));
        } else if (value instanceof Array array) {
            return array.toList().stream().map(PvaBlockingClient::plain).toList();
        }
        return value instanceof Structure structure ? structure.toMap() : value;
    }
}
