package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker put}. */
@Command(
        name = "put",
        description = "Write a PV, and print what it then holds.",
        footer = {
            "",
            "Examples:",
            "  kicker put SR:C01:HCOR1:SP -0.25",
            "  kicker put -c -w 60 shutter Open",
            "  kicker put ramp 0 0.5 1",
            "  kicker put point x=1 y=2"
        })
public final class PutCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "PV", description = "A name; ca:// or pva:// before it picks the protocol.")
    String name = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "VALUE",
            description = "A number, text or label; an array's elements; FIELD=VALUE pairs; or a JSON array or object.")
    List<String> words = new ArrayList<>();

    @Option(
            names = {"-c", "--completion"},
            description = "Wait until the processing that the put starts has ended.")
    boolean completion;

    @Option(
            names = {"-r", "--request"},
            paramLabel = "REQUEST",
            description = "A pvRequest, such as 'record[process=false]'.")
    @Nullable
    String request;

    @Mixin
    ValueFormat format = new ValueFormat();

    @Override
    protected int run(Client client) {
        Options options = withRequest(request);
        Pv pv = client.pv(name);
        try {
            pv.connect();
            pv.put(
                    new PutWords(name, words, () -> pv.info().type()).value(format.bytesAsText),
                    completion ? options.withCompletion() : options);
        } catch (ClientException failure) {
            if (json) {
                printJson(Reports.failure(failure));
            }
            throw failure;
        }
        showResult(pv);
        return DONE;
    }

    /** The put has succeeded by now, and a script must not be led to repeat it. */
    private void showResult(Pv pv) {
        try {
            Value value = pv.get(format.adapt(Options.DEFAULT));
            if (json) {
                printJson(format.report(value));
            } else {
                print(format.text(value, 0, false));
            }
        } catch (ClientException unreadable) {
            invocation().err().println(commandName() + ": the value was written, but cannot be read back");
            complain(unreadable);
            if (json) {
                printJson(Reports.about(name));
            }
        }
    }
}
