package io.kicker.bench.internal.server;

import io.kicker.network.Network;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * A server that can be measured. It is started when its first turn comes, and lasts until its suite ends.
 *
 * @param name what its rows are called
 * @param command what starts it with any database, given softIoc's flags; empty if it cannot be started so
 */
public record MeasuredServer(String name, Starter starter, List<String> command) {
    public MeasuredServer(String name, Starter starter) {
        this(name, starter, List.of());
    }

    /** A command that takes softIoc's flags, with the {@link BenchDatabase}. */
    static MeasuredServer of(String name, List<String> command) {
        return new MeasuredServer(name, workspace -> workspace.ioc(command), command);
    }

    /** The same server, for a harness that starts it by itself, through the target's {@link Program}. */
    public MeasuredServer unstarted() {

        return new MeasuredServer(
                name, workspace -> RunningServer.at(Network.isolated()).withDetail(new Program(workspace, command)));
    }

    /** For a benchmark that runs wholly inside the client. */
    public static MeasuredServer none(String name) {
        return new MeasuredServer(name, workspace -> RunningServer.at(Network.isolated()));
    }

    /** Starts a server, and waits until it answers. */
    @FunctionalInterface
    public interface Starter {
        RunningServer start(Workspace workspace) throws IOException, SQLException;
    }
}
