package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All that the records of one port ask its instrument. */
final class Queries {
    /** The redirections that queries print. Wherever they are printed, they choose a channel. */
    final Set<String> channels = new HashSet<>();

    private final Map<String, Query> byCommand = new LinkedHashMap<>();
    private final Map<Stem, List<Query>> byStem = new HashMap<>();

    /** By what a listener waits for: the query whose replies are of that form. */
    private final Map<String, Query> overheard = new HashMap<>();

    Queries(List<Exchange> exchanges) {
        List<Exchange> asking = exchanges.stream().filter(Exchange::isQuery).toList();
        for (Exchange exchange : asking) {
            Shape.formats(exchange.requestParts()).forEach(format -> channels.add(format.redirection()));
        }
        var byReply = new HashMap<String, Set<Query>>();
        for (Exchange exchange : asking) {
            if (exchange.request() != null) {
                byReply.computeIfAbsent(Shape.ofReply(exchange.replyParts()), shape -> new HashSet<>())
                        .add(add(exchange));
            }
        }
        for (Exchange listener : asking) {
            if (listener.request() == null) {
                Set<Query> alike = byReply.getOrDefault(Shape.ofReply(listener.replyParts()), Set.of());
                if (alike.size() == 1) {
                    Query query = alike.iterator().next();
                    query.addReaders(listener);
                    overheard.put(listener.command(), query);
                } else {
                    add(listener);
                }
            }
        }
    }

    private Query add(Exchange exchange) {
        Query query = byCommand.computeIfAbsent(exchange.command(), command -> {
            var made = new Query(exchange, channels);
            byStem.computeIfAbsent(made.stem, stem -> new ArrayList<>()).add(made);
            return made;
        });
        query.addReaders(exchange);
        return query;
    }

    Collection<Query> all() {
        return byCommand.values();
    }

    /** The query whose reply has a place that one of {@link #all} has given. */
    Query of(Field field) {
        return Objects.requireNonNull(byCommand.get(field.command()));
    }

    /** The query that has a stem. Of several, only the one with a question mark is taken. */
    Optional<Query> withStem(Stem stem) {
        List<Query> found = stem.isTelling() ? byStem.getOrDefault(stem, List.of()) : List.of();
        List<Query> chosen =
                found.size() > 1 ? found.stream().filter(Query::hasQuestionMark).toList() : found;
        return chosen.size() == 1 ? Optional.of(chosen.get(0)) : Optional.empty();
    }

    /** For a place in a reply that a record only listens to, the same place in the query that asks for it. */
    Field resolve(Field field) {
        Query query = overheard.get(field.command());
        return query == null ? field : field.of(query.command);
    }

    /** The records that learn of a new value only if the instrument says it unasked. */
    Stream<Speaker> awaiting(Field field) {
        Query query = byCommand.get(field.command());
        return query == null || !query.isUnasked()
                ? Stream.empty()
                : readersOf(field).stream().map(Query.Reader::speaker);
    }

    List<Query.Reader> readersOf(Field field) {
        Query query = byCommand.get(field.command());
        return query == null ? List.of() : query.readers().getOrDefault(field, List.of());
    }
}
