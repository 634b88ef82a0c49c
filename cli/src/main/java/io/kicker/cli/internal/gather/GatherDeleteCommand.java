package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kicker gather delete}. */
@Command(
        name = "delete",
        description = "Delete a gather. Its members are not touched.",
        footer = {"", "Example:", "  kicker gather delete orbit"})
final class GatherDeleteCommand extends ServiceCommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Override
    protected int run(Client client) {
        printGathers(call(client, service, Map.of("op", "delete", "name", name)));
        return DONE;
    }
}
