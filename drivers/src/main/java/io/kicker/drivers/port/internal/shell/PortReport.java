package io.kicker.drivers.port.internal.shell;

import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Terminator;
import io.kicker.drivers.port.internal.Trace;
import io.kicker.drivers.port.internal.TraceSettings;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.port.PortView.Exchange;
import io.kicker.text.ByteStrings;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code asynReport} says of a port. */
final class PortReport {
    private PortReport() {}

    static void print(PortView port, int level, Consumer<String> out) {
        String problem = port.problem().isEmpty() ? "" : ": " + port.problem();
        out.accept(port.name() + " " + port.address() + " " + words(port.state()) + problem);
        if (level >= 1) {
            out.accept(Stream.of(Counter.values())
                    .map(counter -> words(counter) + " " + port.count(counter))
                    .collect(Collectors.joining(", ", "    waiting " + port.waiting() + ", ", "")));
        }
        if (level >= 1 && port instanceof Port own) {
            TraceSettings trace = own.trace().settings();
            out.accept("    input EOS %s, output EOS %s, autoConnect %s, trace mask 0x%x, I/O mask 0x%x"
                    .formatted(
                            quote(own.inputEos()),
                            quote(own.outputEos()),
                            own.isAutoConnect() ? "Y" : "N",
                            trace.mask(),
                            trace.ioMask()));
            out.accept("    "
                    + own.options().entrySet().stream().map(Object::toString).collect(Collectors.joining(", ")));
        }
        if (level >= 2) {
            port.exchanges().forEach(exchange -> out.accept("    " + describe(exchange)));
        }
    }

    private static String describe(Exchange exchange) {
        String start = Trace.time(exchange.time()) + (exchange.user().isEmpty() ? " " : " (" + exchange.user() + ") ");
        return exchange.kind() == Exchange.Kind.EVENT
                ? start + exchange.text()
                : start + words(exchange.kind()) + " " + exchange.length() + " \"" + exchange.text() + '"';
    }

    static String quote(Terminator terminator) {
        return '"' + ByteStrings.escape(terminator.bytes()) + '"';
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
