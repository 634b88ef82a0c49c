package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.port.internal.Instrument;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.SimulatedFarEnd;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import io.kicker.drivers.stream.internal.simulated.Exchange.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instrument that the protocols of one port's records describe. It gives back what it has been set to. Any other
 * value is the one that its record has, so a client can play the hardware's part by writing to an input.
 *
 * <p>Any thread may add records and ask for read-backs. The rest belongs to the port's loop.
 */
public final class StreamInstrument implements Instrument {
    /** A record for {@code I/O Intr} that asks does so again as soon as it is answered. */
    private static final long REPEAT_NANOS = 500_000_000;

    private final Port port;
    private final SimulatedFarEnd farEnd;
    private final Announcer announcer;
    private final Memory memory = new Memory();
    private final Map<String, List<Exchange>> exchanges = new ConcurrentSkipListMap<>();
    private final Set<String> answeredListeners = new HashSet<>();
    private @Nullable Pairing pairing;
    private @Nullable Exchange last;

    public StreamInstrument(Port port, SimulatedFarEnd farEnd) {
        this.port = port;
        this.farEnd = farEnd;
        announcer = new Announcer(port, farEnd);
    }

    /** Learns a record's protocol, in place of any that it had. */
    public synchronized void add(Speaker speaker) {
        exchanges.put(speaker.name(), Exchange.allOf(speaker));
        pairing = null;
    }

    private synchronized Pairing pairing() {
        if (pairing == null) {
            pairing = new Pairing(exchanges);
        }
        return pairing;
    }

    /** As {@link Pairing#readBacks}. */
    public Map<String, Set<String>> readBacks() {
        return pairing().readBacks();
    }

    @Override
    public byte[] reply(byte[] bytes) {
        MatchedRequest request = understand(Bytes.of(bytes).latin1()).orElse(null);
        if (request == null) {
            return new byte[0];
        }
        last = request.exchange();
        obey(request);
        if (request.exchange().use() == Exchange.Use.INIT) {
            adoptFirstValue(request);
        }
        Speaker speaker = request.exchange().speaker();
        boolean repeats = speaker.listens().getAsBoolean() && request.exchange().use() == Exchange.Use.MAIN;
        if (repeats && !request.exchange().replies().isEmpty()) {
            long delay = answeredListeners.add(speaker.name()) ? 0 : REPEAT_NANOS;
            port.after(delay, () -> announcer.add(speaker.name(), () -> answer(request)));
            return new byte[0];
        }
        return answer(request);
    }

    /** Protocols send the same bytes and expect different replies, so those of the record that is asking come first. */
    private Optional<MatchedRequest> understand(String bytes) {
        var own = new ArrayList<>(exchanges.getOrDefault(farEnd.asker(), List.of()));
        own.removeIf(exchange -> exchange.request() == null);
        Collections.rotate(own, -(own.indexOf(last) + 1));
        Stream<Exchange> others = exchanges.values().stream()
                .flatMap(List::stream)
                .filter(exchange ->
                        !Stem.of(exchange.requestParts(), Set.of()).words().isEmpty());
        return recognize(own.stream(), bytes)
                .or(() -> recognize(others, bytes))
                // A substitution, for one, cannot be undone.
                .or(() -> own.stream().findFirst().map(exchange -> new MatchedRequest(exchange, Map.of())));
    }

    private Optional<MatchedRequest> recognize(Stream<Exchange> candidates, String bytes) {
        return candidates
                .flatMap(exchange -> MatchedRequest.recognize(exchange, bytes, port.outputEos()).stream())
                .findFirst();
    }

    private void obey(MatchedRequest request) {
        Pairing pairs = pairing();
        Set<String> channel = request.channel(pairs.queries.channels);
        for (SetPoint setPoint : SetPoint.allOf(request.exchange(), pairs.queries.channels)) {
            List<FormatValue> values = request.values().get(setPoint.format());
            if (values == null) {
                continue;
            }
            for (Field field : pairs.fieldsOf(setPoint)) {
                memory.put(field, channel, new Setting(setPoint.format(), values));
                pairs.queries
                        .awaiting(field)
                        .filter(reader -> reader.listens().getAsBoolean())
                        .forEach(reader -> greet(reader.name()));
            }
        }
    }

    /** An output that starts with a value finds its instrument set to that, and so does its read-back. */
    private void adoptFirstValue(MatchedRequest request) {
        Speaker speaker = request.exchange().speaker();
        Set<String> channel = request.channel(pairing().queries.channels);
        for (Reading reading : request.exchange().readings()) {
            Format format = reading.format();
            boolean isOwn = speaker.isOutput() && reading.isTaken() && format.redirection() == null;
            if (isOwn && memory.get(reading.field(), channel).isEmpty()) {
                List<? extends FormatValue> first = speaker.bound().present(format);
                if (first.stream().anyMatch(value -> value.asDouble() != 0)) {
                    memory.put(reading.field(), channel, new Setting(format, first));
                }
            }
        }
    }

    @Override
    public byte[] unasked() {
        return awaitedBy(farEnd.asker()).map(this::answer).orElse(new byte[0]);
    }

    /** Says what a record for {@code I/O Intr} waits for, once. */
    public void greet(String record) {
        awaitedBy(record).ifPresent(unsent -> announcer.add(record, () -> answer(unsent)));
    }

    private Optional<MatchedRequest> awaitedBy(String record) {
        return exchanges.getOrDefault(record, List.of()).stream()
                .filter(exchange -> exchange.request() == null)
                .findFirst()
                .map(exchange -> new MatchedRequest(exchange, Map.of()));
    }

    private byte[] answer(MatchedRequest request) {
        Exchange exchange = request.exchange();
        Queries queries = pairing().queries;
        Set<String> channel = request.channel(queries.channels);
        var wanted = new HashMap<Format, List<List<? extends FormatValue>>>();
        for (Reading reading : exchange.readings()) {
            wanted.put(
                    reading.format(),
                    valuesFor(exchange.speaker(), reading.format(), queries.resolve(reading.field()), channel));
        }
        Bytes own = exchange.speaker().bound().protocol().settings().inTerminator();
        String end = (own == null ? Bytes.of(port.inputEos().bytes()) : own).latin1();
        var text = new StringBuilder();
        for (InMessage reply : exchange.replies()) {
            text.append(Replies.print(reply, exchange.speaker(), format -> wanted.getOrDefault(format, List.of())))
                    .append(end);
        }
        return new Bytes(text.toString()).toArray();
    }

    /** The values that a place might have, the best first. One that this record skips may be read by a listener. */
    private List<List<? extends FormatValue>> valuesFor(
            Speaker speaker, Format format, Field field, Set<String> channel) {
        var values = new ArrayList<List<? extends FormatValue>>();
        Optional<Setting> set = format.compares() ? Optional.empty() : memory.get(field, channel);
        set.ifPresent(setting -> values.add(setting.as(format)));
        if (!format.skips()) {
            values.add(speaker.bound().present(format));
            return values;
        }
        pairing().queries.readersOf(field).stream()
                .filter(reader -> reader.speaker().listens().getAsBoolean())
                .limit(1)
                .map(reader ->
                        new Setting(reader.format(), reader.speaker().bound().present(reader.format())))
                .forEach(setting -> values.add(setting.as(format)));
        return values;
    }
}
