package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.ClientException.Reason;
import io.kicker.client.Info;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code kicker put}. */
@Command(
        name = "put",
        description = "Write a PV, and print what it then holds.",
        footer = {
            "",
            "Options go before the PV. All that follows it is the value.",
            "",
            "Examples:",
            "  kicker put SR:C01:HCOR1:SP -0.25",
            "  kicker put -c -w 60 shutter Open",
            "  kicker put ramp 0 0.5 1",
            "  kicker put point x=1 y=2"
        })
public final class PutCommand extends ValueCommand {
    @Parameters(index = "0", paramLabel = "PV", description = PV_HELP)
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

    @Override
    protected int run(Client client) {
        Options options = requested();
        List<String> given = valueWords();
        Pv pv = client.pv(name);
        try {
            pv.connect();
            Info info = pv.info();
            Object value = new PutWords(name, given, info.type()).value(bytesAsText);
            var check = new PutCheck(client, pv, info, value);
            Optional<String> unfit = check.before();
            if (unfit.isPresent()) {
                return failed(Reason.INVALID, unfit.get());
            }
            pv.put(value, completion ? options.withCompletion() : options);
            return showResult(pv, check);
        } catch (ClientException failure) {
            throw printIfJson(failure);
        }
    }

    /** A misplaced {@code --network} or {@code --json} is not written, unless {@code --} precedes the value. */
    private List<String> valueWords() {
        if (words.size() > 1 && words.get(0).equals("--")) {
            return words.subList(1, words.size());
        }
        List<String> all = spec.commandLine().getParseResult().originalArgs();
        boolean escaped = all.subList(0, all.size() - words.size()).contains("--");
        for (String word : words) {
            if (!escaped && word.startsWith("--") && spec.optionsMap().containsKey(word.split("=", 2)[0])) {
                throw wrongUsage(word + " must come before the PV. To write it as text, put -- before the PV");
            }
        }
        return words;
    }

    private int failed(Reason reason, String cause) {
        String message = "cannot put " + name + ": " + cause;
        warn(TerminalText.escape(message));
        if (json) {
            printJson(new JsonFailure(name, message, reason));
        }
        return FAILED;
    }

    /** The put has succeeded by now, and a script must not be led to repeat it. */
    private int showResult(Pv pv, PutCheck check) {
        try {
            Value value = pv.get(Options.DEFAULT.withMetadata());
            Optional<String> loss = check.after(value);
            if (loss.isPresent()) {
                return failed(Reason.PARTIAL, "it was not written whole: " + loss.get());
            }
            show(() -> report(value), () -> text(value, 0, false));
        } catch (ClientException unreadable) {
            warn("the value was written, but cannot be read back");
            reportFailure(unreadable);
            if (json) {
                printJson(Map.of("name", name));
            }
        }
        return DONE;
    }

    /** Ends the options at the PV's name, as caput does. */
    @Spec
    void endOptionsAtName(CommandSpec command) {
        command.parser().stopAtPositional(true);
    }
}
