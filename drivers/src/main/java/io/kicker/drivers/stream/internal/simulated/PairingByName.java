package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the read-backs of set-points whose commands do not show them, as in binary protocols. */
final class PairingByName {
    private final Map<String, Set<Field>> byReadBack = new HashMap<>();
    private final Map<String, Set<Field>> bySubject = new HashMap<>();
    private final Map<String, Set<String>> commandsByWord = new HashMap<>();

    /** @param taken the places that surer rules have paired */
    PairingByName(Queries queries, Set<Field> taken) {
        for (Query query : queries.all()) {
            query.stem.words().forEach(word -> put(commandsByWord, word, query.command));
            query.readers().forEach((field, readers) -> {
                if (!taken.contains(field)) {
                    readers.forEach(reader -> index(field, reader));
                }
            });
        }
    }

    private void index(Field field, Query.Reader reader) {
        Names.readBackBy(reader.name()).ifPresent(name -> put(byReadBack, name, field));
        put(bySubject, subject(reader.name(), reader.speaker()), field);
    }

    private static <T> void put(Map<String, Set<T>> index, String key, T value) {
        index.computeIfAbsent(key, any -> new HashSet<>()).add(value);
    }

    private static String subject(String record, Speaker speaker) {
        return Names.subject(record, speaker.bound().protocol().name());
    }

    Optional<Field> find(SetPoint setPoint) {
        for (String name : Names.ofSetPoint(setPoint.name())) {
            Set<Field> named = byReadBack.get(name);
            if (named != null) {
                return only(named);
            }
        }
        // Alike names alone could also be those of a set-point and of its measured value.
        return only(bySubject.getOrDefault(
                        subject(setPoint.name(), setPoint.exchange().speaker()), Set.of()))
                .filter(field -> sharesItsOwnCode(field.command(), setPoint));
    }

    /**
     * Whether a binary setting has a byte, such as a parameter's code, that no other query has. In text, and as a digit,
     * that would more likely be a channel.
     */
    private boolean sharesItsOwnCode(String query, SetPoint setPoint) {
        List<String> words =
                Stem.of(setPoint.exchange().requestParts(), Set.of()).words();
        return words.stream().anyMatch(word -> word.matches("\\P{Print}"))
                && words.stream()
                        .filter(word -> word.matches("\\D"))
                        .anyMatch(word -> Set.of(query).equals(commandsByWord.get(word)));
    }

    private static Optional<Field> only(Set<Field> fields) {
        return fields.size() == 1 ? fields.stream().findFirst() : Optional.empty();
    }
}
