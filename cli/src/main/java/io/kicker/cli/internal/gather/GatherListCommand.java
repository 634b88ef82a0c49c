package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import java.util.Map;
import picocli.CommandLine.Command;

/** {@code kicker gather list}. */
@Command(
        name = "list",
        description = "List the gathers.",
        footer = {"", "Example:", "  kicker gather list"})
final class GatherListCommand extends ServiceCommand {
    @Override
    protected int run(Client client) {
        printGathers(call(client, service, Map.of("op", "list")));
        return DONE;
    }
}
