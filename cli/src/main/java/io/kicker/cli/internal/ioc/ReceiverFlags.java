package io.kicker.cli.internal.ioc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that make the finder a receiver of other IOCs' records. */
final class ReceiverFlags {
    @Option(names = "--recceiver", description = "List in the finder every IOC that runs RecCaster.")
    boolean on;

    @Option(
            names = "--recceiver-listen",
            paramLabel = "[HOST:]PORT",
            description = "Where IOCs connect. Default: any port.")
    List<String> listen = new ArrayList<>();

    @Option(
            names = "--recceiver-announce",
            paramLabel = "HOST[:PORT]",
            description = "Where to call for IOCs. Default: 255.255.255.255:5049.")
    List<String> announce = new ArrayList<>();

    @Option(
            names = "--recceiver-id",
            paramLabel = "NAME",
            description = "The value of recceiverID. Default: the host's name.")
    List<String> id = new ArrayList<>();

    @Option(names = "--recceiver-info", paramLabel = "TAG", description = "Make this info tag a property.")
    List<String> info = new ArrayList<>();

    @Option(
            names = "--recceiver-env",
            paramLabel = "VARIABLE:PROPERTY",
            description = "Make this variable of each IOC a property.")
    List<String> variables = new ArrayList<>();

    /** As options of the finder. */
    Map<String, List<String>> options() {
        var options = new HashMap<>(Map.of(
                "recceiver",
                listen,
                "recceiver-announce",
                announce,
                "recceiver-id",
                id,
                "recceiver-info",
                info,
                "recceiver-env",
                variables));
        options.values().removeIf(List::isEmpty);
        if (on) {
            options.putIfAbsent("recceiver", List.of("0"));
        } else if (!options.isEmpty()) {
            throw new IllegalArgumentException("the options --recceiver-... need --recceiver");
        }
        return options;
    }
}
