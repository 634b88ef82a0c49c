package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kicker call}. */
@Command(
        name = "call",
        description = "Call a pvAccess service, and print its answer.",
        footer = {"", "Examples:", "  kicker call gather op=list", "  kicker call adder '{\"a\": 1, \"b\": 2.5}'"})
public final class CallCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "PV", description = "The service's name.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "ARGUMENT",
            description =
                    "NAME=VALUE pairs, sent as text in an NTURI as pvcall does; or one JSON object, sent as it is.")
    List<String> words = new ArrayList<>();

    @Override
    protected int run(Client client) {
        try {
            Structure reply = words.size() == 1 && words.get(0).startsWith("{")
                    ? client.call(name, structure(words.get(0)))
                    : client.call(name, pairs());
            show(() -> reply, () -> TerminalText.structure(reply, ""));
            return DONE;
        } catch (ClientException failure) {
            throw printIfJson(failure);
        }
    }

    private Structure structure(String text) {
        try {
            if (PvJson.read(text).value() instanceof Structure structure) {
                return structure;
            }
        } catch (IllegalArgumentException e) {
            throw wrongUsage("the argument starts like JSON, but " + e.getMessage());
        }
        throw wrongUsage("the argument must be a structure");
    }

    private Map<String, String> pairs() {
        var pairs = new LinkedHashMap<String, String>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2 || pair[0].isEmpty()) {
                throw wrongUsage("expected NAME=VALUE, not '" + word + "'");
            }
            if (pairs.put(pair[0], pair[1]) != null) {
                throw wrongUsage("the argument " + pair[0] + " is given twice");
            }
        }
        return pairs;
    }
}
