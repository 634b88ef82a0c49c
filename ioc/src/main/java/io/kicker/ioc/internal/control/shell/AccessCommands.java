package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.access.AccessControl;
import io.netty.util.NetUtil;
import java.net.InetAddress;

/** The commands that load access rules, and show them. */
public record AccessCommands(AccessControl access) {
    /** A simulation skips a script's rules, which name the facility's hosts and would lock its user out. */
    public void addTo(Shell shell, boolean simulating) {
        if (simulating && !access.hasFile()) {
            return;
        }
        shell.add("asInit", "Reads the access rules again.", call -> access.reload());
        shell.add("astac PV USER ADDRESS", "Shows what the rules allow a user at an address.", this::test);
        shell.add(
                "aspuag [UAG]",
                "Shows groups of users.",
                call -> call.print(access.reports().userGroups(call.text(0))));
        shell.add(
                "asphag [HAG]",
                "Shows groups of hosts.",
                call -> call.print(access.reports().hostGroups(call.text(0))));
        shell.add(
                "asprules [ASG]",
                "Shows rules and their inputs.",
                call -> call.print(access.reports().rules(call.text(0))));
        shell.add(
                "aspmem [ASG] [CLIENTS]",
                "Lists each ASG's records, and with 1 its clients.",
                call -> call.print(access.reports().members(call.text(0), call.integer(1) != 0)));
        shell.add(
                "ascar [LEVEL]",
                "Counts the rules' inputs. Level 1 lists those that are disconnected or invalid, and 2 all.",
                call -> call.print(access.reports().inputs(call.integer(0))));
        shell.add("asdbdump", "Shows all the access rules in force.", this::dump);
        if (!simulating) {
            shell.addLoading("asSetFilename FILE", "Names the access rules for iocInit or asInit.", this::setFile);
            shell.addLoading(
                    "asSetSubstitutions [MACROS]",
                    "Gives the macros of the access rules.",
                    call -> access.setMacros(call.text(0).isBlank() ? null : Macros.parse(call.text(0))));
        }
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
        call.print(access.reports().verdict(call.text(0), call.text(1), address));
    }

    private void dump(CommandCall call) {
        call.print(access.reports().userGroups(""));
        call.print(access.reports().hostGroups(""));
        call.print(access.reports().rules(""));
    }
}
