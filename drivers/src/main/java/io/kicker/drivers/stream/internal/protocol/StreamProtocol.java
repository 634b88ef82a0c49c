package io.kicker.drivers.stream.internal.protocol;

import io.kicker.ioc.fault.Location;
import java.util.List;
import java.util.Map;

/**
 * A protocol as one record calls it, with its arguments, variables and included protocols filled in. It is immutable.
 *
 * @param argumentsUsed the highest of {@code $1} to {@code $9} that it uses, or 0
 */
public record StreamProtocol(
        String name,
        Location location,
        SystemVariables settings,
        List<Command> commands,
        Map<Handler, List<Command>> handlers,
        int argumentsUsed) {
    public StreamProtocol {
        commands = List.copyOf(commands);
        handlers = Map.copyOf(handlers);
    }

    /** A handler's commands, of which there are none if it is not defined. */
    public List<Command> on(Handler handler) {
        return handlers.getOrDefault(handler, List.of());
    }
}
