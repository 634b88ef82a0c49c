package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.gather.shared.MemberList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather create}. */
@Command(
        name = "create",
        description = "Create a gather of the PVs named here, in a file, on standard input, or by a query.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  kicker gather create orbit SR:C01:BPM1:X SR:C01:BPM2:X",
            "  kicker gather create orbit --query 'elemType=BPM elemField=x' --sort sEnd --align time"
        })
final class GatherCreateCommand extends ServiceCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The gather's own PV name.")
    String name = "";

    @Parameters(index = "1..*", paramLabel = "PV", description = "A member; - reads them from standard input.")
    List<String> pvs = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Members, one or more to a line; # starts a comment.")
    List<String> files = new ArrayList<>();

    @Option(names = "--query", paramLabel = "QUERY", description = "Take the members from the item finder.")
    String query = "";

    @Option(names = "--sort", paramLabel = "PROPERTY", description = "The order of a query's members.")
    String sort = "";

    @Option(names = "--type", paramLabel = "double|any", description = "any keeps each member's own type, arrays too.")
    String type = "";

    @Option(
            names = "--align",
            paramLabel = "time|tag",
            description = "Give one pulse at a time, by time stamp or userTag.")
    String align = "";

    @Option(
            names = "--tolerance",
            paramLabel = "SECONDS",
            description = "How far apart a pulse's time stamps may be; 0.001 unless stated.")
    @Nullable
    Double tolerance;

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            description = "The most updates a second for monitors; 10 unless stated or aligned.")
    @Nullable
    Double rate;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long a get waits for a member.")
    @Nullable
    Double memberTimeout;

    @Option(names = "--put-timeout", paramLabel = "SECONDS", description = "How long a put waits for a member.")
    @Nullable
    Double putTimeout;

    @Option(names = "--subscribed", description = "Answer gets from subscriptions, unless they ask for fresh values.")
    boolean subscribed;

    @Option(names = "--keep", description = "Keep it until it is deleted, across restarts.")
    boolean keep;

    @Override
    protected int run(Client client) {
        var arguments = new HashMap<String, Object>();
        arguments.put("op", "create");
        arguments.put("name", name);
        arguments.put("query", query);
        arguments.put("sort", sort);
        arguments.put("type", type);
        arguments.put("align", align);
        arguments.put("tolerance", Objects.toString(tolerance, ""));
        arguments.put("fresh", !subscribed);
        arguments.put("keep", keep);
        arguments.put("rate", Objects.toString(rate, ""));
        arguments.put("timeout", Objects.toString(memberTimeout, ""));
        arguments.put("putTimeout", Objects.toString(putTimeout, ""));
        if (pvs.isEmpty() && files.isEmpty() && query.isEmpty()) {
            if (invocation().terminal()) {
                throw wrongUsage("name the members, or give --file or --query");
            }
            files.add("-");
        }
        if (!pvs.isEmpty() || !files.isEmpty()) {
            arguments.put("pvs", members().toArray(String[]::new));
        }
        Structure reply = call(client, service, arguments);
        printGathers(reply);
        long missing = reply.getArray("value.members").getLong(0)
                - reply.getArray("value.connected").getLong(0);
        if (missing > 0) {
            warn(missing + " of the members are not connected yet; 'kicker gather get' shows which");
        }
        return DONE;
    }

    private List<String> members() {
        var members = new ArrayList<String>();
        pvs.forEach(pv -> members.addAll(pv.equals("-") ? parse(pv, MemberList::parse) : GatherNames.split(pv)));
        files.forEach(file -> members.addAll(parse(file, MemberList::parse)));
        return members;
    }
}
