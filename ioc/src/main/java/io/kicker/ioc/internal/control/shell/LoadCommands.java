package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.loading.dbfile.RecordNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The commands that fill a database, and start and pause it. */
public final class LoadCommands {
    /** What takes the files. A file that is missing is an {@link IllegalArgumentException}. */
    public interface Loads {
        DbHandler handler();

        void loadRecords(String file, Macros macros);

        void loadTemplate(String file, Macros macros, String path);

        void loadGroups(String file, Macros macros);

        /** Takes the menus and breakpoint tables of a database definition, if there is such a file. */
        void loadDefinitions(String file, String path, Macros macros);
    }

    /** What starts and stops. */
    public interface Lifecycle {
        boolean isStarted();

        /** Starts the IOC, or ends a pause. */
        void run() throws IOException;

        void pause();
    }

    private final Shell shell;
    private final Loads loads;
    private final Lifecycle ioc;
    private final List<String> afterStart = new ArrayList<>();
    private boolean initSeen;

    public LoadCommands(Shell shell, Loads loads, Lifecycle ioc) {
        this.shell = shell;
        this.loads = loads;
        this.ioc = ioc;
    }

    public void addCommands() {
        loading("dbLoadRecords FILE [MACROS]", "Loads a database.", withMacros(loads::loadRecords));
        loading(
                "dbLoadTemplate FILE [MACROS] [PATH]",
                "Loads the templates that a substitutions file names. PATH is searched for that file.",
                call -> loads.loadTemplate(call.required(0), Macros.parse(call.text(1)), call.text(2)));
        loading(
                "dbLoadGroup FILE [MACROS]",
                "Loads definitions of group PVs from a JSON file.",
                withMacros(loads::loadGroups));
        loading(
                "dbLoadDatabase FILE [PATH] [MACROS]",
                "Takes scan rates and breakpoint tables from a .dbd file, if it exists.",
                call -> loads.loadDefinitions(call.required(0), call.text(1), Macros.parse(call.text(2))));
        loading("dbCreateRecord pdbbase TYPE NAME", "Adds a record.", call -> {
            loads.handler().record(call.required(1), RecordNames.check(call.required(2)));
            loads.handler().endRecord();
        });
        loading(
                "dbCreateAlias pdbbase PV NAME",
                "Gives a record another name.",
                call -> loads.handler().alias(call.required(1), RecordNames.check(call.required(2))));
        for (String name : List.of("afterIocRunning", "doAfterIocInit")) {
            loading(name + " LINE", "Runs a line once the IOC has started.", call -> afterStart.add(call.required(0)));
        }
        shell.addLoading("iocInit", "Starts the records, and serves them.", this::run);
        shell.addLoading("iocBuild", "The same as iocInit.", this::run);
        shell.addLoading("iocRun", "The same as iocInit; or ends a pause.", this::run);
        shell.add("iocPause", "Stops scanning. Clients are still served.", call -> ioc.pause());
    }

    /** To be called once the IOC has started, by whatever means. */
    public void started() {
        shell.serving();
        afterStart.forEach(shell::runLater);
    }

    private void run(CommandCall call) throws IOException {
        if (!shell.mode().checking()) {
            call.out().flush();
            shell.start(ioc);
        } else if (!initSeen) {
            initSeen = true;
            afterStart.forEach(shell::runLater);
        }
    }

    private void loading(String usage, String summary, ShellCommand.Action action) {
        shell.addLoading(usage, summary, call -> {
            if (initSeen || ioc.isStarted()) {
                throw new IllegalStateException(call.command().name() + " must come before iocInit");
            }
            shell.load(action, call);
        });
    }

    private static ShellCommand.Action withMacros(BiConsumer<String, Macros> load) {
        return call -> load.accept(call.required(0), Macros.parse(call.text(1)));
    }
}
