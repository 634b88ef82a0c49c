package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.port.internal.Terminator;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.message.OutMessage;
import io.kicker.drivers.stream.internal.message.ValueSink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A request as an instrument has understood it.
 *
 * @param values empty if its formats could not be read back
 */
record MatchedRequest(Exchange exchange, Map<Format, List<FormatValue>> values) {
    /** Empty unless the exchange could have sent these bytes. */
    static Optional<MatchedRequest> recognize(Exchange exchange, String bytes, Terminator portsOwn) {
        Bytes own = exchange.speaker().bound().protocol().settings().outTerminator();
        String end = (own == null ? Bytes.of(portsOwn.bytes()) : own).latin1();
        OutMessage message = exchange.request();
        if (message == null || !bytes.endsWith(end)) {
            return Optional.empty();
        }
        var values = new HashMap<Format, List<FormatValue>>();
        var sink = new ValueSink() {
            @Override
            public boolean put(Format format, List<FormatValue> scanned) {
                values.put(format, scanned);
                return true;
            }

            @Override
            public int capacity(Format format) {
                return exchange.speaker().bound().values(false).capacity(format);
            }
        };
        try {
            boolean matches = message.recognize(new Bytes(bytes.substring(0, bytes.length() - end.length())), sink);
            return matches ? Optional.of(new MatchedRequest(exchange, values)) : Optional.empty();
        } catch (FormatException tooAmbiguous) {
            return Optional.empty();
        }
    }

    /** As {@link Memory} takes it. */
    Set<String> channel(Set<String> channels) {
        return values.entrySet().stream()
                .filter(sent -> Shape.isChannel(sent.getKey(), channels))
                .map(sent -> sent.getKey().redirection() + "="
                        + sent.getValue().get(0).asBytes().latin1())
                .collect(Collectors.toSet());
    }
}
