package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import io.kicker.drivers.stream.internal.simulated.Exchange.Reading;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Works out which place in which reply gives back each value that a port's records set. A wrong pair misleads more than
 * a missing one, so the rules go from the surest down, and each takes only an answer that is the only one.
 */
final class Pairing {
    final Queries queries;
    private final Map<SetPoint.Key, Field> pairs = new HashMap<>();
    private final List<SetPoint> setPoints;
    private final Map<String, List<Exchange>> exchanges;

    /** @param exchanges by their records' names */
    Pairing(Map<String, List<Exchange>> exchanges) {
        this.exchanges = exchanges;
        List<Exchange> all = exchanges.values().stream().flatMap(List::stream).toList();
        queries = new Queries(all);
        setPoints = all.stream()
                .flatMap(exchange -> SetPoint.allOf(exchange, queries.channels).stream())
                .toList();
        var styles = new HashSet<Style>();
        for (SetPoint setPoint : setPoints) {
            Optional<Query> query = byText(setPoint.exchange());
            query.ifPresent(found -> styles.add(style(setPoint, found)));
            byProtocol(setPoint, query).ifPresent(field -> pairs.putIfAbsent(setPoint.key(), field));
        }
        var names = new PairingByName(queries, Set.copyOf(pairs.values()));
        for (SetPoint setPoint : setPoints) {
            if (setPoint.isMain() && !pairs.containsKey(setPoint.key())) {
                names.find(setPoint)
                        .filter(field -> !styles.contains(style(setPoint, queries.of(field))))
                        .ifPresent(field -> pairs.put(setPoint.key(), field));
            }
        }
    }

    /**
     * A setting and a query, whatever their numbers. Where these agree in some pairs, a query with another number is about
     * another parameter, whatever its record is called.
     */
    private record Style(Stem setting, Stem query) {}

    private Style style(SetPoint setPoint, Query query) {
        Stem setting = Stem.of(setPoint.exchange().requestParts(), queries.channels);
        return new Style(setting.withoutNumbers(), query.stem.withoutNumbers());
    }

    /** An {@code @init} may read the measured value where the set-point has a query too. */
    private Optional<Field> byProtocol(SetPoint setPoint, Optional<Query> query) {
        Optional<Field> initial = byInit(setPoint);
        if (query.isEmpty()
                || initial.filter(field -> field.command().equals(query.get().command))
                        .isPresent()) {
            return initial;
        }
        return query.get().placeOf(setPoint).or(() -> initial);
    }

    /** What a record reads at its start is what it writes later. */
    private Optional<Field> byInit(SetPoint setPoint) {
        List<Exchange> own = Objects.requireNonNull(
                exchanges.get(setPoint.exchange().speaker().name()));
        List<Field> found = own.stream()
                .filter(exchange -> exchange.use() == Exchange.Use.INIT && exchange.isQuery())
                .flatMap(exchange -> exchange.readings().stream())
                .filter(reading -> reading.isTaken()
                        && Objects.equals(
                                reading.format().redirection(),
                                setPoint.format().redirection()))
                .map(reading -> queries.resolve(reading.field()))
                .distinct()
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private Optional<Query> byText(Exchange setter) {
        Stem own = Stem.of(setter.requestParts(), queries.channels);
        Stem whole = Stem.of(setter.context(), queries.channels).then(own);
        Stem statement = Stem.ofStatement(setter.requestParts(), queries.channels);
        return queries.withStem(whole)
                .or(() -> queries.withStem(own))
                .or(() -> queries.withStem(statement))
                .or(() -> byVerb(statement));
    }

    private Optional<Query> byVerb(Stem stem) {
        List<Query> found = stem.withVerbOfQuery().stream()
                .flatMap(asked -> queries.withStem(asked).stream())
                .distinct()
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** The places that a set-point changes: that of its query, and that in its own reply if the instrument echoes it. */
    List<Field> fieldsOf(SetPoint setPoint) {
        return Stream.concat(
                        Stream.ofNullable(pairs.get(setPoint.key())),
                        echoOf(setPoint).stream().map(Reading::field))
                .toList();
    }

    /** The place in a setting's own reply that repeats its text, or that goes to a record named as its read-back. */
    private Optional<Reading> echoOf(SetPoint setPoint) {
        Exchange setter = setPoint.exchange();
        List<Reading> readings = setter.readings();
        Stem stem = Stem.of(setter.requestParts(), Set.of());
        // A reply with a status in the value's place has other signs around it.
        boolean repeats = stem.isTelling()
                && readings.size() == setPoint.values()
                && textOf(setter.requestParts()).equals(textOf(setter.replyParts()));
        if (repeats) {
            return Optional.of(readings.get(setPoint.nth()));
        }
        List<String> names = Names.ofSetPoint(setPoint.name());
        return readings.stream()
                .filter(reading -> reading.isTaken() && reading.format().redirection() != null)
                .filter(reading -> Names.readBackBy(setter.speaker().ownerOf(reading.format()))
                        .filter(names::contains)
                        .isPresent())
                .findFirst();
    }

    private static String textOf(List<Part> parts) {
        return Shape.ofReply(parts.stream()
                        .filter(FixedPart.Literal.class::isInstance)
                        .toList())
                .strip();
    }

    /** By each record that sets something: the records that read it back. That may be itself, by its {@code @init}. */
    Map<String, Set<String>> readBacks() {
        var found = new TreeMap<String, Set<String>>();
        for (SetPoint setPoint : setPoints) {
            if (setPoint.isMain()) {
                Set<String> names =
                        found.computeIfAbsent(setPoint.exchange().speaker().name(), name -> new TreeSet<>());
                Stream.ofNullable(pairs.get(setPoint.key()))
                        .flatMap(field -> queries.readersOf(field).stream())
                        .forEach(reader -> names.add(reader.name()));
                echoOf(setPoint)
                        .filter(Reading::isTaken)
                        .ifPresent(
                                echo -> names.add(setPoint.exchange().speaker().ownerOf(echo.format())));
            }
        }
        return found;
    }
}
