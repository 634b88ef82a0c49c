package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.Result;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker get}. */
@Command(
        name = "get",
        description = "Read PVs.",
        footer = {"", "Example:", "  kicker get SR:DCCT:Current ca://SR:C01:BPM1:X"})
public final class GetCommand extends ValueCommand {
    @Parameters(arity = "1..*", paramLabel = "PV", description = PV_HELP)
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-a", "--time"},
            description = "Print the time stamp too.")
    boolean timed;

    @Option(names = "--process", description = "Process each record first. This needs write access.")
    boolean process;

    @Override
    protected int run(Client client) {

        List<Result> results =
                process ? client.batch(names).processGet(readOptions()) : client.getAll(names, readOptions());
        int width = results.stream()
                .filter(Result::isOk)
                .mapToInt(result -> result.name().length())
                .max()
                .orElse(0);
        return showEach(results, Result::value, value -> print(text(value, width, timed)), this::report);
    }
}
