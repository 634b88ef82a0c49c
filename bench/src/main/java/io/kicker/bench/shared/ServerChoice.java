package io.kicker.bench.shared;

import io.kicker.bench.internal.server.Launch;
import io.kicker.bench.internal.server.ServerList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The servers to measure, as the flags of {@code kicker bench} name them.
 *
 * @param kickerMain the command line's main class
 * @param bareMain the main class of the program that its start is compared with
 */
public record ServerChoice(
        Map<String, String> environment,
        String kickerMain,
        String bareMain,
        List<String> remotes,
        List<String> commands,
        @Nullable String link,
        @Nullable String service,
        @Nullable Path peers,
        boolean pinned) {
    ServerList toList() {
        var servers = new ServerList(new Launch(environment, new Launch.MainClasses(kickerMain, bareMain)));
        for (String remote : remotes) {
            String[] parts = remote.split("=", 2);
            servers.addRemote(parts[0], parts[parts.length - 1]);
        }
        for (String command : commands) {
            String[] parts = command.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException(
                        "--server takes NAME=COMMAND, such as base=softIocPVA, not '" + command + "'");
            }
            servers.addCommand(parts[0], parts[1]);
        }
        if (link != null) {
            servers.link(link);
        }
        if (service != null) {
            servers.serviceOn(service);
        }
        if (peers != null) {
            if (!Files.isRegularFile(peers)) {
                throw new IllegalArgumentException(peers + ": no such file");
            }
            servers.peersIn(peers);
        }
        return pinned ? servers.pin() : servers;
    }
}
