package io.kicker.ioc.internal.control.shell;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.kicker.ioc.internal.control.autosave.Autosave;
import io.kicker.ioc.internal.control.autosave.AutosaveSettings;
import io.kicker.ioc.internal.control.autosave.AutosaveTags;
import io.kicker.ioc.internal.control.autosave.Restores.Pass;
import io.kicker.ioc.internal.control.autosave.SaveTrigger;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** The commands of the EPICS autosave module. */
public final class AutosaveCommands {
    /** These tune what Kicker does not have: a thread's priority, Channel Access to itself, NFS mounts, status PVs. */
    private static final List<String> NEEDLESS = List.of(
            "set_saveTask_priority",
            "save_restoreSet_Debug",
            "save_restoreSet_CAReconnect",
            "save_restoreSet_CallbackTimeout",
            "save_restoreSet_RetrySeconds",
            "save_restoreSet_NFSHost",
            "save_restoreSet_UseStatusPVs",
            "save_restoreSet_status_prefix");

    private final Autosave autosave;
    private final Environment environment;
    private final List<ShellCommand> commands = new ArrayList<>();

    public AutosaveCommands(Autosave autosave, Environment environment) {
        this.autosave = autosave;
        this.environment = environment;
        addPlaces();
        addRestoring();
        addSaving();
        addPolicy(autosave.policy());
        addRequestWriting();
        NEEDLESS.forEach(name -> add(name, "", "Is accepted, but has no effect.", call -> {}));
    }

    public List<ShellCommand> commands() {
        return List.copyOf(commands);
    }

    private void addPlaces() {
        add(
                "set_savefile_path",
                "FILE [SUBDIRECTORY]",
                "Says where save files are.",
                call -> autosave.places().setSaveDirectory(directory(call)));
        add(
                "set_requestfile_path",
                "FILE [SUBDIRECTORY]",
                "Adds a directory in which request files are looked for.",
                call -> autosave.places().addRequestDirectory(directory(call)));
    }

    private static String directory(CommandCall call) {
        return call.required(0) + (call.text(0).isEmpty() || call.text(1).isEmpty() ? "" : "/") + call.text(1);
    }

    private void addRestoring() {
        add(
                "set_pass0_restoreFile",
                "FILE [MACROS]",
                "Has a save file restored before the records are initialised.",
                call -> autosave.restores().add(Pass.BEFORE_INITIALISATION, call.required(0), call.text(1)));
        add(
                "set_pass1_restoreFile",
                "FILE [MACROS]",
                "Has a save file restored after the records are initialised.",
                call -> autosave.restores().add(Pass.AFTER_INITIALISATION, call.required(0), call.text(1)));
        for (String name : List.of("fdbrestore", "fdbrestoreX")) {
            add(
                    name,
                    "FILE [MACROS]",
                    "Puts the values of a save file, as a client would.",
                    call -> call.out().println(autosave.restores().restoreNow(call.required(0), call.text(1))));
        }
        add(
                "dbrestoreShow",
                "",
                "Shows what was restored at the start.",
                call -> autosave.restores().outcomes().forEach(call.out()::println));
        add("asVerify", "FILE", "Lists the PVs that differ from a save file.", call -> {
            List<String> differences = autosave.restores().differences(call.required(0));
            differences.forEach(call.out()::println);
            call.out().println(differences.size() + " different");
        });
    }

    private void addSaving() {
        addSet(
                "monitor",
                "SECONDS ",
                "whenever one changes",
                call -> new SaveTrigger.Change(Duration.ofSeconds(call.integer(1))));
        addSet(
                "periodic",
                "SECONDS ",
                "at a fixed rate",
                call -> new SaveTrigger.Period(Duration.ofSeconds(call.integer(1))));
        addSet("triggered", "PV ", "whenever a PV posts an update", call -> new SaveTrigger.Trigger(call.required(1)));
        addSet("manual", "", "by manual_save", call -> new SaveTrigger.Manual());
        add("manual_save", "FILE", "Saves a request file's PVs now.", call -> autosave.save(call.required(0)));
        add(
                "autosaveOverwrite",
                "FILE",
                "Saves a request file's PVs now, even over a file that was not restored.",
                call -> autosave.overwrite(call.required(0)));
        add(
                "autosaveDrop",
                "FILE [PV]",
                "Drops the values that a request file's save file only keeps, or one of them.",
                call -> autosave.drop(call.required(0), call.text(1)));
        add("remove_data_set", "FILE", "Stops saving a request file's PVs.", call -> autosave.remove(call.required(0)));
        add(
                "set_savefile_name",
                "FILE NAME",
                "Has a request file's PVs saved under another name.",
                call -> autosave.rename(call.required(0), call.required(1)));
        add(
                "save_restoreShow",
                "[LEVEL]",
                "Shows the save sets, and from level 1 the PVs that they lack or only keep.",
                call -> autosave.describe(call.integer(0) > 0).forEach(call.out()::println));
    }

    private void addSet(String kind, String parameter, String when, Function<CommandCall, SaveTrigger> occasion) {
        String parameters = "FILE " + parameter + "[MACROS]";
        int macros = parameter.isEmpty() ? 1 : 2;
        add(
                "create_" + kind + "_set",
                parameters,
                "Has a request file's PVs saved " + when + ".",
                call -> autosave.create(call.required(0), call.text(macros), occasion.apply(call), false));
        add(
                "reload_" + kind + "_set",
                parameters,
                "Reads a request file again, to be saved " + when + ".",
                call -> autosave.create(call.required(0), call.text(macros), occasion.apply(call), true));
    }

    private void addPolicy(AutosaveSettings policy) {
        addSetting("NumSeqFiles", "Says how many numbered copies a save file has.", policy::setSequenceFiles);
        addSetting("SeqPeriodInSeconds", "Says how often a numbered copy is made.", policy::setSequencePeriod);
        addSetting("periodicDatedBackups", "Has a dated copy made every so many minutes.", policy::setDatedPeriod);
        addSetting(
                "DatedBackupFiles",
                "With 0, the copy at the start is named .bu, not dated.",
                on -> policy.setDatedBackups(on != 0));
        addSetting(
                "IncompleteSetsOk",
                "With 0, a set that lacks PVs is neither saved nor restored.",
                on -> policy.setIncompleteSets(on != 0));
        add(
                "save_restoreSet_FilePermissions",
                "MODE",
                "Sets the permissions of save files, such as 0644.",
                call -> policy.setPermissions(Integer.decode(call.required(0))));
    }

    private void addSetting(String name, String summary, IntConsumer setter) {
        add("save_restoreSet_" + name, "NUMBER", summary, call -> setter.accept(call.integer(0)));
    }

    private void addRequestWriting() {
        add(
                "makeAutosaveFiles",
                "",
                "Writes info_settings.req and info_positions.req from the records' tags.",
                call -> {
                    for (AutosaveTags tags : AutosaveTags.values()) {
                        write(tags.request(), autosave.tagged(tags.tag()));
                    }
                });
        add(
                "makeAutosaveFileFromDbInfo",
                "FILE TAG",
                "Writes a request file from an info tag.",
                call -> write(
                        call.required(0) + (call.text(0).contains(".req") ? "" : ".req"),
                        autosave.tagged(call.required(1))));
        add("eraseFile", "FILE", "Empties a file.", call -> write(call.required(0), List.of()));
        add(
                "appendToFile",
                "FILE LINE",
                "Adds a line to a file.",
                call -> write(call.required(0), List.of(call.text(1)), CREATE, APPEND));
    }

    private void write(String file, List<String> lines, OpenOption... options) throws IOException {
        try {
            Path path = environment.resolve(file);
            byte[] bytes = lines.stream()
                    .map(line -> line + "\n")
                    .collect(Collectors.joining())
                    .getBytes(StandardCharsets.UTF_8);
            // Scripts write the same request at each start, which a full disk must not prevent.
            boolean same = options.length == 0
                    && Files.isRegularFile(path)
                    && Files.size(path) == bytes.length
                    && Arrays.equals(Files.readAllBytes(path), bytes);
            if (!same) {
                Files.write(path, bytes, options);
            }
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + LineReader.reason(e), e);
        }
    }

    private void add(String name, String parameters, String summary, ShellCommand.Action action) {
        commands.add(new ShellCommand(name, parameters, summary, action));
    }
}
