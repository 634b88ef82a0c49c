package io.kicker.ioc;

import io.kicker.ioc.internal.control.shell.AccessCommands;
import io.kicker.ioc.internal.control.shell.AutosaveCommands;
import io.kicker.ioc.internal.control.shell.Completions;
import io.kicker.ioc.internal.control.shell.DiagnosisCommands;
import io.kicker.ioc.internal.control.shell.LoadCommands;
import io.kicker.ioc.internal.control.shell.PvCommands;
import io.kicker.ioc.internal.control.shell.RecordCommands;
import io.kicker.ioc.internal.control.shell.ServerCommands;
import io.kicker.ioc.internal.control.shell.Shell;
import io.kicker.ioc.internal.control.shell.StateCommands;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** An IOC's shell, with all its commands. It is made only when a script or an operator needs it. */
final class CommandShell implements IocShell, LoadCommands.Lifecycle {
    private final Ioc ioc;

    private final Shell shell;
    private final LoadCommands loading;
    private boolean runningScript;

    CommandShell(Ioc ioc, Faults faults) {
        this.ioc = ioc;
        boolean simulating = ioc.settings.simulating;
        var mode = new Shell.Mode(simulating, faults.carriesOn());
        shell = new Shell(ioc.environment, faults, mode, ioc.output.results(), ioc.output.errors());
        shell.setOmissions(ioc.omissions);
        loading = new LoadCommands(shell, ioc.loader, this);
        loading.addCommands();
        new PvCommands(ioc.channels(), ioc::isStarted).addTo(shell);
        new RecordCommands(ioc.database.engine(), ioc.channels()::names, ioc::isStarted).addTo(shell);
        new DiagnosisCommands(ioc.database.engine(), ioc::isStarted).addTo(shell);
        new StateCommands(ioc.database.baseDevices().states()).addTo(shell);
        // A simulation skips them, since the files that a facility's script saves to are in use there.
        if (!simulating) {
            new AutosaveCommands(shell, ioc.autosave).addCommands();
        }
        new AccessCommands(ioc.access).addTo(shell, simulating);
        new ServerCommands(ioc::server).addTo(shell);
        ioc.drivers.addCommandsTo(shell);
        if (ioc.isStarted()) {
            loading.started();
        }
    }

    @Override
    public boolean execute(String line) {
        boolean goesOn = shell.execute(line);
        ioc.output.awaitResults();
        return goesOn;
    }

    @Override
    public void runScript(Path file, String macros) {
        Environment environment = shell.environment();
        if (!environment.variables().containsKey("IOCSH_STARTUP_SCRIPT")) {
            environment.set("IOCSH_STARTUP_SCRIPT", file.toString());
        }
        runningScript = true;
        try {
            shell.runScript(file, macros);
        } finally {
            runningScript = false;
        }
        if (ioc.isStarted()) {
            ioc.reportStart();
        }
    }

    /** As {@link Shell#runWords}. */
    void runWords(List<String> words) throws IOException, InterruptedException {
        shell.runWords(words);
    }

    boolean isRunningScript() {
        return runningScript;
    }

    /** The commands that a simulation has skipped. */
    Set<String> skipped() {
        return shell.skipped();
    }

    @Override
    public List<String> completions(List<String> words) {
        return new Completions(shell, ioc.database.engine().directory(), ioc.channels()).of(words);
    }

    @Override
    public String prompt() {
        return shell.environment().variables().getOrDefault("IOCSH_PS1", "epics> ");
    }

    @Override
    public boolean isStarted() {
        return ioc.isStarted();
    }

    @Override
    public void run() throws IOException {
        ioc.start();
        ioc.drivers.resume();
        ioc.database.start();
    }

    @Override
    public void pause() {
        ioc.database.pause();
        ioc.drivers.pause();
    }

    void started() {
        loading.started();
    }
}
