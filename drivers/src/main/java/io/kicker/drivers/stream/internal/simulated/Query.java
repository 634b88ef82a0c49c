package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import io.kicker.drivers.stream.internal.simulated.Exchange.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One command that asks, with all the records that read its reply. */
final class Query {
    final String command;
    final Stem stem;
    private final Exchange first;

    /** The places that some record takes a value from, each with those who do. */
    private final Map<Field, List<Reader>> readers = new LinkedHashMap<>();

    private int formats;

    /** A record's format that takes a value. */
    record Reader(Speaker speaker, Format format) {
        String name() {
            return speaker.ownerOf(format);
        }
    }

    Query(Exchange first, Set<String> channels) {
        this.first = first;
        command = first.command();
        // What comes unasked says itself what it is about.
        List<Part> telling = first.request() == null ? first.replyParts() : first.requestParts();
        stem = Stem.of(first.context(), channels).then(Stem.of(telling, channels));
    }

    /** Notes who reads what: in a reply to this command, or by listening to such replies. */
    void addReaders(Exchange exchange) {
        List<Reading> readings = exchange.readings();
        formats = Math.max(formats, readings.size());
        for (Reading reading : readings) {
            if (reading.isTaken()) {
                readers.computeIfAbsent(reading.field().of(command), field -> new ArrayList<>())
                        .add(new Reader(exchange.speaker(), reading.format()));
            }
        }
    }

    Map<Field, List<Reader>> readers() {
        return readers;
    }

    /** Whether nobody sends it, so that its records only listen. */
    boolean isUnasked() {
        return first.request() == null;
    }

    boolean hasQuestionMark() {
        return first.requestParts().stream()
                .anyMatch(part -> part instanceof FixedPart.Literal literal
                        && literal.bytes().latin1().contains("?"));
    }

    /** Where its reply has a value that a command with the same stem sets, if that is clear. */
    Optional<Field> placeOf(SetPoint setPoint) {
        int nth = setPoint.nth();
        int values = setPoint.values();
        List<Integer> taken =
                readers.keySet().stream().map(Field::index).distinct().sorted().toList();
        // A setting may leave out its last values, but a reply may also begin with some that are not set.
        boolean isShortened = hasQuestionMark() && values < formats && taken.size() == formats;
        int index = values == formats || isShortened ? nth : values == taken.size() ? taken.get(nth) : -1;
        List<Field> there = readers.keySet().stream()
                .filter(field -> field.index() == index && (index == nth || isReadAsItIsSent(field, setPoint)))
                .toList();
        return there.size() == 1 ? Optional.of(there.get(0)) : Optional.empty();
    }

    /** Whether a record reads the field as the kind of number that is set. If not, it may be another value. */
    private boolean isReadAsItIsSent(Field field, SetPoint setPoint) {
        boolean hasFraction = setPoint.format().type() == ValueType.DOUBLE;
        return readers.getOrDefault(field, List.of()).stream()
                .anyMatch(reader -> (reader.format().type() == ValueType.DOUBLE) == hasFraction);
    }
}
