package io.kicker.ioc.internal.record.database;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Acknowledgeable;
import io.kicker.channel.internal.Conversions;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.StructureType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Performs the steps of a scenario on a database's channels, as a client over either protocol would. */
final class Player {
    private static final String OK = "(ok)";
    private static final String FAILED = "(failed)";
    private static final Map<String, Integer> MASKS =
            Map.of("value", Events.VALUE, "log", Events.ARCHIVE, "alarm", Events.ALARM, "property", Events.PROPERTY);

    private final Rig rig;
    private final String prefix;
    private final List<Watcher> watchers = new ArrayList<>();
    private final List<Map.Entry<String, CompletableFuture<Void>>> started = new ArrayList<>();

    /** What one channel answered. */
    record Reply(String name, Object answer) {}

    Player(Rig rig, String prefix) {
        this.rig = rig;
        this.prefix = prefix;
    }

    /** A put that succeeds gives no reply. */
    List<Reply> perform(Scenario.Move move) {
        return switch (move.verb()) {
            case "wait" -> {
                rig.advance(Double.parseDouble(move.names().get(0)));
                yield List.of();
            }
            case "updates" ->
                watchers.stream().flatMap(watcher -> watcher.take().stream()).toList();
            case "pending" -> outcomes();
            case "finish" -> {
                started.forEach(put -> waitFor(put.getValue()));
                List<Reply> outcomes = outcomes();
                started.clear();
                yield outcomes;
            }
            default ->
                move.names().stream()
                        .map(name -> new Reply(name, ask(move, name)))
                        .filter(reply -> !reply.answer().equals(OK))
                        .toList();
        };
    }

    private Object ask(Scenario.Move move, String name) {
        Channel channel = rig.find(prefix + name, move.protocol()).orElse(null);
        if (channel == null) {
            return "(no such channel)";
        }
        try {
            return switch (move.verb()) {
                case "info" -> Answers.info(channel);
                case "type" -> Answers.outline(channel);
                case "get" -> get(move, channel);
                case "watch" -> watch(move, name, channel);
                case "put", "write", "start" -> put(move, name, channel);
                default -> throw new IllegalArgumentException("there is no step " + move.verb());
            };
        } catch (ChannelException e) {
            return FAILED;
        }
    }

    private static Object get(Scenario.Move move, Channel channel) {
        var sample = new Sample();
        channel.refresh(requestOf(move, Request.DEFAULT));
        channel.read(sample);
        return move.protocol() == Protocol.CA
                ? Answers.overCa(channel, sample, move.option("as", "native"), "set")
                : Answers.overPva(sample);
    }

    private static Request requestOf(Scenario.Move move, Request otherwise) {
        String text = move.option("request", "");
        return text.isEmpty() ? otherwise : Request.parse(text);
    }

    private Object watch(Scenario.Move move, String name, Channel channel) {
        int events = Stream.of(move.option("mask", "value,alarm").split(",", -1))
                .mapToInt(word -> Objects.requireNonNull(MASKS.get(word)))
                .sum();
        boolean overCa = move.protocol() == Protocol.CA;
        var watcher = new Watcher(name, channel, overCa ? move.option("as", "time") : null);
        watchers.add(watcher);
        channel.monitor(overCa ? events : events | Events.PROPERTY, requestOf(move, Request.DEFAULT), watcher);
        return watcher.take().get(0).answer();
    }

    private Object put(Scenario.Move move, String name, Channel channel) {
        String as = move.option("as", "");
        // libca itself refuses more elements than a channel holds.
        boolean tooMany = move.protocol() == Protocol.CA
                && move.value().size() > channel.describe().capacity();
        if (tooMany || !channel.rights().canWrite()) {
            return FAILED;
        } else if (as.equals("acks")) {
            ((Acknowledgeable) channel).acknowledge(Severity.of(move.value().intValue()));
            return OK;
        } else if (as.equals("ackt")) {
            ((Acknowledgeable) channel)
                    .setTransientsNeedAcknowledging(move.value().intValue() != 0);
            return OK;
        }
        Request request = requestOf(move, move.verb().equals("write") ? Request.DEFAULT : Request.BLOCKING);
        Sample value = channel.describe().type() instanceof StructureType type
                ? fieldsOf(move.value(), type)
                : sampleOf(move.value(), as);
        CompletableFuture<Void> done = channel.put(value, request).toCompletableFuture();
        if (move.verb().equals("start")) {
            started.add(Map.entry(name, done));
            return OK;
        }
        waitFor(done);
        return outcome(done);
    }

    private static Sample fieldsOf(JsonNode value, StructureType type) {
        String[] paths = value.properties().stream().map(Map.Entry::getKey).toArray(String[]::new);
        return new Sample()
                .setStructure(PvJson.update(type.defaultValue(), value.toString()), ChangeSet.of(type, paths));
    }

    private static Sample sampleOf(JsonNode value, String as) {
        if (as.equals("text")) {
            return new Sample().setArray(EpicsStrings.toBytes(value.asText()));
        }
        List<JsonNode> items = value.isArray() ? value.valueStream().toList() : List.of(value);
        ScalarType suggested = items.stream().anyMatch(JsonNode::isTextual)
                ? STRING
                : items.stream().allMatch(JsonNode::isIntegralNumber) ? LONG : DOUBLE;
        ScalarType type = Answers.TYPES.getOrDefault(as, suggested);
        var sample = new Sample()
                .setArray(Array.of(
                        type,
                        items.stream()
                                .map(item -> item.isTextual() ? item.asText() : item.numberValue())
                                .toList()));
        return items.size() == 1 ? Conversions.toScalar(sample, type, 0) : sample;
    }

    private void waitFor(CompletableFuture<Void> done) {
        for (int i = 0; i < 500 && !done.isDone(); i++) {
            rig.advance(0.01);
        }
    }

    private List<Reply> outcomes() {
        return started.stream()
                .map(put -> new Reply(put.getKey(), outcome(put.getValue())))
                .toList();
    }

    private static String outcome(CompletableFuture<Void> done) {
        return !done.isDone() ? "(pending)" : done.isCompletedExceptionally() ? FAILED : OK;
    }

    private static final class Watcher implements Channel.Subscriber {
        private final String name;
        private final Channel channel;
        /** Null over pvAccess. */
        private final @Nullable String as;

        private final List<Reply> updates = new ArrayList<>();
        private long previousTime;

        Watcher(String name, Channel channel, @Nullable String as) {
            this.name = name;
            this.channel = channel;
            this.as = as;
        }

        @Override
        public void update(Sample sample) {
            updates.add(new Reply(
                    name,
                    as == null
                            ? Answers.overPva(sample)
                            : Answers.overCa(
                                    channel, sample, as, Answers.relation(sample.epochNanos(), previousTime))));
            previousTime = sample.epochNanos();
        }

        List<Reply> take() {
            List<Reply> taken = List.copyOf(updates);
            updates.clear();
            return taken;
        }
    }
}
