package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.access.AccessControl;
import io.kicker.ioc.internal.serving.access.AccessReports;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The commands that load access rules, and show them. */
public final class AccessCommands {
    private final AccessControl access;

    public AccessCommands(AccessControl access) {
        this.access = access;
    }

    /** A simulation skips a script's rules, which name the facility's hosts and would lock its user out. */
    public List<ShellCommand> commands(boolean simulating) {
        if (simulating && !access.hasFile()) {
            return List.of();
        }
        var commands = new ArrayList<>(List.of(
                new ShellCommand("asInit", "", "Reads the access rules again.", call -> access.reload()),
                new ShellCommand(
                        "astac", "PV USER ADDRESS", "Shows what the rules allow a user at an address.", this::test),
                report("aspuag", "[UAG]", "Shows groups of users.", (all, call) -> all.userGroups(call.text(0))),
                report("asphag", "[HAG]", "Shows groups of hosts.", (all, call) -> all.hostGroups(call.text(0))),
                report("asprules", "[ASG]", "Shows rules and their inputs.", (all, call) -> all.rules(call.text(0))),
                report(
                        "aspmem",
                        "[ASG] [CLIENTS]",
                        "Lists each ASG's records, and with 1 its clients.",
                        (all, call) -> all.members(call.text(0), call.integer(1) != 0)),
                report(
                        "asdbdump",
                        "",
                        "Shows all the access rules in force.",
                        (all, call) -> Stream.of(all.userGroups(""), all.hostGroups(""), all.rules(""))
                                .flatMap(List::stream)
                                .toList())));
        if (!simulating) {
            commands.add(new ShellCommand(
                    "asSetFilename", "FILE", "Names the access rules for iocInit or asInit.", this::setFile, true));
            commands.add(new ShellCommand(
                    "asSetSubstitutions",
                    "[MACROS]",
                    "Gives the macros of the access rules.",
                    call -> access.setMacros(call.text(0).isBlank() ? null : Macros.parse(call.text(0))),
                    true));
        }
        return commands;
    }

    private void setFile(CommandCall call) {
        if (call.required(0).isEmpty()) {
            throw new IllegalArgumentException("asSetFilename needs the name of a file");
        }
        access.setFilename(call.text(0));
    }

    private void test(CommandCall call) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(call.required(2));
        if (address == null) {
            throw new IllegalArgumentException(
                    "hosts are judged by their IP address, which " + call.text(2) + " is not");
        }
        call.out().println(access.reports().verdict(call.text(0), call.text(1), address));
    }

    private ShellCommand report(
            String name,
            String parameters,
            String summary,
            BiFunction<AccessReports, CommandCall, List<String>> lines) {
        return new ShellCommand(
                name,
                parameters,
                summary,
                call -> lines.apply(access.reports(), call).forEach(call.out()::println));
    }
}
