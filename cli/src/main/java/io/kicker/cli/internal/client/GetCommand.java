package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker get}. */
@Command(
        name = "get",
        description = "Read PVs.",
        footer = {"", "Example:", "  kicker get SR:DCCT:Current ca://SR:C01:BPM1:X"})
public final class GetCommand extends ClientCommand {
    @Parameters(arity = "1..*", paramLabel = "PV", description = PV_HELP)
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-a", "--time"},
            description = "Print the time stamp too.")
    boolean timed;

    @Option(
            names = {"-r", "--request"},
            paramLabel = "REQUEST",
            description = "A pvRequest, such as 'field(value,alarm)'.")
    @Nullable
    String request;

    @Option(names = "--process", description = "Process each record first. This needs write access.")
    boolean process;

    @Mixin
    ValueFormat format = new ValueFormat();

    @Override
    protected int run(Client client) {
        Options options = format.adapt(withRequest(request));
        List<Result> results = process ? client.batch(names).processGet(options) : client.getAll(names, options);
        int width = results.stream()
                .filter(Result::isOk)
                .mapToInt(result -> result.name().length())
                .max()
                .orElse(0);
        return showEach(results, Result::value, value -> print(format.text(value, width, timed)), format::report);
    }
}
