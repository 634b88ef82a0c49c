package io.kicker.ioc.scenario;

import static io.kicker.ioc.scenario.Answers.FAILED;
import static io.kicker.ioc.scenario.Answers.OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.CaStrings;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrDecoder;
import io.kicker.ca.shared.DbrEncoder;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.DbrType.Family;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Sample;
import io.kicker.ioc.scenario.Scenario.Move;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.TimeStamps;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;

/** Makes a scenario's moves over Channel Access. */
final class CaBlockingClient extends BlockingClient {
    private static final long NEVER = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);
    private static final int WRITE_ACCESS = 2;
    private static final Map<String, Integer> MASKS =
            Map.of("value", Events.VALUE, "log", Events.ARCHIVE, "alarm", Events.ALARM, "property", Events.PROPERTY);

    private final Map<String, Opened> channels = new HashMap<>();
    private final Map<Integer, Request> requests = new HashMap<>();
    private int lastId;
    private int latestRights;

    private record Opened(int serverId, DbfType type, int capacity, boolean writable) {}

    private static final class Request {
        final Queue<Object> answers = new ArrayDeque<>();
        boolean asText;
        long previousTime = NEVER;
    }

    CaBlockingClient(int port) throws IOException {
        super(port);
        CaMessages.writeVersion(out);
        CaMessages.writeNamed(out, CaCommand.CLIENT_NAME, 0, 0, 0, 0, "tester");
        CaMessages.writeNamed(out, CaCommand.HOST_NAME, 0, 0, 0, 0, "localhost");
        open(MARKER);
    }

    private Queue<Object> newRequest(String as) {
        var request = new Request();
        request.asText = as.equals("text");
        requests.put(++lastId, request);
        return request.answers;
    }

    @Override
    boolean open(String name) throws IOException {
        if (!channels.containsKey(name)) {
            Queue<Object> answers = newRequest("");
            CaMessages.writeCreateChannel(out, name, lastId);
            if (await(answers) instanceof Opened opened) {
                channels.put(name, opened);
            }
        }
        return channels.containsKey(name);
    }

    @Override
    Object read(String name, Move move) throws IOException {
        Opened channel = channels.get(name);
        if (move.verb().equals("info")) {
            var info = new LinkedHashMap<String, Object>();
            info.put("type", nameOf(channel.type()));
            info.put("count", channel.capacity());
            info.put("access", channel.writable() ? "rw" : "r");
            return info;
        }
        String as = move.option("as", "native");
        Queue<Object> answers = newRequest(as);
        CaHeader.write(out, CaCommand.READ_NOTIFY, 0, typeOf(as, channel).code(), 0, channel.serverId(), lastId);
        return await(answers);
    }

    /** The type of a name such as {@code native}, {@code string}, {@code time} or {@code ctrl_long}. */
    private static DbrType typeOf(String as, Opened channel) {
        Family family = Family.PLAIN;
        DbfType value = channel.type();
        for (String word : as.toUpperCase(Locale.ROOT).split("_", -1)) {
            switch (word) {
                case "NATIVE" -> {}
                case "TEXT" -> value = DbfType.CHAR;
                case "STS", "TIME", "GR", "CTRL" -> family = Family.valueOf(word);
                default -> value = DbfType.valueOf(word);
            }
        }
        return DbrType.of(family, value);
    }

    @Override
    Queue<Object> put(String name, Move move) throws IOException {
        Opened channel = channels.get(name);
        String as = move.option("as", "");
        Array elements = elementsOf(move.value(), as);
        if (elements.length() > channel.capacity()) {
            return holding(FAILED); // as libca says, without asking the server
        }
        boolean notifies = !move.verb().equals("write");
        int command = notifies ? CaCommand.WRITE_NOTIFY : CaCommand.WRITE;
        Queue<Object> answers = newRequest(as);
        if (as.startsWith("ack")) {
            DbrType type = as.equals("acks") ? DbrType.PUT_ACKS : DbrType.PUT_ACKT;
            CaHeader.write(out, command, 8, type.code(), 1, channel.serverId(), lastId);
            out.writeShort(move.value().intValue()).writeZero(6);
        } else {
            DbfType type = as.isEmpty()
                    ? DbfType.serving((ScalarType) elements.elementType())
                    : typeOf(as, channel).value();
            DbrEncoder.writePut(out, command, type, channel.serverId(), lastId, new Sample().setArray(elements));
        }
        catchUp();
        // A plain write is answered only if it is refused.
        return !notifies && answers.isEmpty() ? holding(OK) : answers;
    }

    private static Array elementsOf(JsonNode value, String as) {
        if (as.equals("text")) {
            return Array.wrap(ScalarType.UBYTE, (value.asText() + '\0').getBytes(UTF_8));
        }
        List<JsonNode> items = value.isArray() ? value.valueStream().toList() : List.of(value);
        ScalarType type = items.stream().anyMatch(JsonNode::isTextual)
                ? ScalarType.STRING
                : items.stream().allMatch(JsonNode::isInt) ? ScalarType.INT : ScalarType.DOUBLE;
        return Array.of(
                type,
                items.stream()
                        .map(item -> item.isTextual() ? item.asText() : item.numberValue())
                        .toList());
    }

    @Override
    Queue<Object> watch(String name, Move move) {
        Opened channel = channels.get(name);
        String as = move.option("as", "time");
        int mask = Stream.of(move.option("mask", "value,alarm").split(",", -1))
                .mapToInt(MASKS::get)
                .sum();
        Queue<Object> updates = newRequest(as);
        CaMessages.writeSubscribe(out, typeOf(as, channel), 0, channel.serverId(), lastId, mask);
        return updates;
    }

    @Override
    void catchUp() throws IOException {
        Opened marker = channels.get(MARKER);
        DbrType type = typeOf("native", marker);
        Queue<Object> updates = newRequest("");
        CaMessages.writeSubscribe(out, type, 0, marker.serverId(), lastId, Events.VALUE);
        await(updates);
        requests.remove(lastId);
        CaHeader.write(out, CaCommand.EVENT_CANCEL, 0, type.code(), 0, marker.serverId(), lastId);
    }

    @Override
    void receive() throws IOException {
        ByteBuf message = Unpooled.buffer().writeLong(in.readLong()).writeLong(in.readLong());
        if (CaHeader.messageSize(message, 0) < 0) {
            message.writeLong(in.readLong());
        }
        var header = new CaHeader().read(message, 0);
        message.writeBytes(in.readNBytes(header.payloadSize()));
        switch (header.command()) {
            case CaCommand.ACCESS_RIGHTS -> latestRights = header.parameter2();
            case CaCommand.CREATE_CH_FAIL -> answer(header.parameter1(), FAILED);
            case CaCommand.CREATE_CHAN -> {
                DbfType type = DbrType.of(header.dataType()).value();
                boolean writable = (latestRights & WRITE_ACCESS) != 0;
                answer(header.parameter1(), new Opened(header.parameter2(), type, header.count(), writable));
            }
            case CaCommand.WRITE_NOTIFY -> answer(header.parameter2(), header.parameter1() == Eca.NORMAL ? OK : FAILED);
            case CaCommand.READ_NOTIFY, CaCommand.EVENT_ADD -> {
                Request request = requests.get(header.parameter2());
                if (request != null) {
                    request.answers.add(header.parameter1() == Eca.NORMAL ? decode(message, header, request) : FAILED);
                }
            }
            case CaCommand.ERROR -> {
                var refused = new CaHeader();
                CaMessages.readError(message, header, refused);
                answer(refused.parameter2(), FAILED);
            }
            default -> {}
        }
    }

    private void answer(int id, Object answer) {
        requests.get(id).answers.add(answer);
    }

    private static Map<String, Object> decode(ByteBuf message, CaHeader header, Request request) {
        var answer = new LinkedHashMap<String, Object>();
        if (request.asText) {
            answer.put("count", header.count());
            answer.put("value", CaStrings.read(message, header.payloadIndex(), header.count()));
            return answer;
        }
        DbrType type = DbrType.of(header.dataType());
        List<Object> values = DbrDecoder.readArray(message, header, type).toList();
        answer.put("type", nameOf(type.value()));
        answer.put("value", values.size() == 1 ? values.get(0) : values);
        Sample sample = DbrDecoder.readAlarmAndTime(message, header, type, new Sample());
        if (type.hasAlarm()) {
            answer.put("status", sample.alarm().condition().name());
            answer.put("severity", sample.alarm().severity().name());
        }
        if (type.family() == Family.TIME) {
            answer.put("timeStamp", relation(sample.epochNanos(), request.previousTime));
            request.previousTime = sample.epochNanos();
        }
        if (type.hasMetadata()) {
            addMetadata(answer, type, DbrDecoder.readMetadata(message, header, type));
        }
        return answer;
    }

    private static String relation(long time, long previous) {
        if (time == NEVER) {
            return "unset";
        } else if (previous == NEVER) {
            return "set";
        }
        return time == previous ? "same" : time > previous ? "advanced" : "earlier";
    }

    private static void addMetadata(Map<String, Object> answer, DbrType type, Metadata metadata) {
        if (type.value() == DbfType.ENUM) {
            answer.put("states", metadata.choices());
            return;
        }
        if (type.value().scalar().isFloating()) {
            answer.put("precision", metadata.precision());
        }
        answer.put("units", metadata.units());
        answer.put("display high", metadata.display().high());
        answer.put("display low", metadata.display().low());
        answer.put("hihi", metadata.alarm().high());
        answer.put("high", metadata.warning().high());
        answer.put("low", metadata.warning().low());
        answer.put("lolo", metadata.alarm().low());
        if (type.family() == Family.CTRL) {
            answer.put("control high", metadata.control().high());
            answer.put("control low", metadata.control().low());
        }
    }

    private static String nameOf(DbfType type) {
        return type.name().toLowerCase(Locale.ROOT);
    }
}
