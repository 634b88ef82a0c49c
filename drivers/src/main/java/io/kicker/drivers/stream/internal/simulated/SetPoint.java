package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.Format;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A value in a request.
 *
 * @param nth which of the request's values it is
 * @param values how many the request has, apart from those that choose a channel
 */
record SetPoint(Exchange exchange, Format format, int nth, int values) {
    static List<SetPoint> allOf(Exchange exchange, Set<String> channels) {
        List<Format> formats = Shape.formats(exchange.requestParts()).stream()
                .filter(format -> !Shape.isChannel(format, channels))
                .toList();
        return IntStream.range(0, formats.size())
                .mapToObj(nth -> new SetPoint(exchange, formats.get(nth), nth, formats.size()))
                .toList();
    }

    /** Whether it is what its record is there to set, and not only sent along. */
    boolean isMain() {
        return exchange.use() == Exchange.Use.MAIN && (format.redirection() == null || values == 1);
    }

    String name() {
        return exchange.speaker().ownerOf(format);
    }

    /** Equal for all records that send this value of this command. */
    Key key() {
        return new Key(exchange.command(), nth);
    }

    record Key(String command, int nth) {}
}
