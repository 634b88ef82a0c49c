package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.simulated.Exchange.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one instrument has been set to. It belongs to the port's loop. */
final class Memory {
    /** For each place. A channel comes from a record's value, and so from any client. */
    private static final int MOST_CHANNELS = 1000;

    private final Map<Field, LinkedHashMap<Set<String>, Setting>> settings = new HashMap<>();

    /** @param channel each of the request's formats that choose one, as {@code redirection=value} */
    void put(Field field, Set<String> channel, Setting setting) {
        LinkedHashMap<Set<String>, Setting> ofField = settings.computeIfAbsent(field, any -> new LinkedHashMap<>());
        ofField.remove(channel);
        ofField.put(channel, setting);
        if (ofField.size() > MOST_CHANNELS) {
            ofField.remove(ofField.keySet().iterator().next());
        }
    }

    /** A setting that named no channel holds for all. */
    Optional<Setting> get(Field field, Set<String> channel) {
        return Optional.ofNullable(settings.get(field))
                .map(ofField -> ofField.getOrDefault(channel, ofField.get(Set.of())));
    }
}
