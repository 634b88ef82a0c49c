package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.stream.internal.binding.BoundProtocol;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.Handler;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a protocol.
 *
 * @param request what its first command sends, if that has been printed already
 * @param priority as PRIO
 * @param traced whether each message is printed
 * @param done hears the failure, or null for success, on the port's loop
 */
record Run(
        BoundProtocol bound,
        Kind kind,
        @Nullable Bytes request,
        int priority,
        boolean traced,
        Consumer<@Nullable StreamException> done) {
    enum Kind {
        NORMAL,
        /** The {@code @init} handler, which has no handlers itself, and waits for its turn however long that takes. */
        INIT,
        /** For {@code I/O Intr}: each {@code in} gives up the port, and waits for input that matches. */
        INTERRUPT
    }

    static List<Command> commandsOf(BoundProtocol bound, Kind kind) {
        return kind == Kind.INIT
                ? bound.protocol().on(Handler.INIT)
                : bound.protocol().commands();
    }

    SystemVariables settings() {
        return bound.protocol().settings();
    }

    BoundProtocol.Values values() {
        return bound.values(kind == Kind.INIT);
    }

    List<Command> on(Handler handler) {
        return kind == Kind.INIT ? List.of() : bound.protocol().on(handler);
    }
}
