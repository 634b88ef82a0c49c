package io.kicker.ioc.internal.control.shell;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.kicker.ioc.internal.control.autosave.Autosave;
import io.kicker.ioc.internal.control.autosave.AutosaveSettings;
import io.kicker.ioc.internal.control.autosave.AutosaveTags;
import io.kicker.ioc.internal.control.autosave.Restores;
import io.kicker.ioc.internal.control.autosave.Restores.Pass;
import io.kicker.ioc.internal.control.autosave.SaveTrigger;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** The commands of the EPICS autosave module. */
public record AutosaveCommands(Shell shell, Autosave autosave) {
    /** These tune what Kicker does not have: a thread's priority, Channel Access to itself, NFS mounts. */
    private static final List<String> IGNORED = List.of(
            "set_saveTask_priority",
            "save_restoreSet_Debug",
            "save_restoreSet_CAReconnect",
            "save_restoreSet_CallbackTimeout",
            "save_restoreSet_RetrySeconds",
            "save_restoreSet_NFSHost");

    public void addCommands() {
        addPaths();
        addRestoring(autosave.restores());
        addSaving();
        addSettings(autosave.settings());
        addRequestWriting();
        IGNORED.forEach(name -> shell.add(name, "Is accepted, but has no effect.", call -> {}));
    }

    private void addPaths() {
        shell.add(
                "set_savefile_path FILE [SUBDIRECTORY]",
                "Says where save files are.",
                call -> autosave.paths().setSaveDirectory(directory(call)));
        shell.add(
                "set_requestfile_path FILE [SUBDIRECTORY]",
                "Adds a directory in which request files are looked for.",
                call -> autosave.paths().addRequestDirectory(directory(call)));
    }

    private static String directory(CommandCall call) {
        return call.required(0) + (call.text(0).isEmpty() || call.text(1).isEmpty() ? "" : "/") + call.text(1);
    }

    private void addRestoring(Restores restores) {
        shell.add(
                "set_pass0_restoreFile FILE [MACROS]",
                "Has a save file restored before the records are initialised.",
                call -> restores.add(Pass.BEFORE_INITIALISATION, call.required(0), call.text(1)));
        shell.add(
                "set_pass1_restoreFile FILE [MACROS]",
                "Has a save file restored after the records are initialised.",
                call -> restores.add(Pass.AFTER_INITIALISATION, call.required(0), call.text(1)));
        for (String name : List.of("fdbrestore", "fdbrestoreX")) {
            shell.add(
                    name + " FILE [MACROS]",
                    "Puts the values of a save file, as a client would.",
                    call -> call.print(restores.restoreNow(call.required(0), call.text(1))));
        }
        shell.add("dbrestoreShow", "Shows what was restored at the start.", call -> call.print(restores.outcomes()));
        shell.add("asVerify FILE", "Lists the PVs that differ from a save file.", call -> {
            List<String> differences = restores.differences(call.required(0));
            call.print(differences);
            call.print(differences.size() + " different");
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
        addSet("triggered", "PV ", "whenever a PV posts an update", call -> new SaveTrigger.Update(call.required(1)));
        addSet("manual", "", "by manual_save", call -> new SaveTrigger.Manual());
        shell.add("manual_save FILE", "Saves a request file's PVs now.", call -> autosave.save(call.required(0)));
        shell.add(
                "autosaveOverwrite FILE",
                "Saves a request file's PVs now, even over a file that was not restored.",
                call -> autosave.overwrite(call.required(0)));
        shell.add(
                "autosaveDrop FILE [PV]",
                "Drops the values that a request file's save file only keeps, or one of them.",
                call -> autosave.drop(call.required(0), call.text(1)));
        shell.add(
                "remove_data_set FILE",
                "Stops saving a request file's PVs.",
                call -> autosave.remove(call.required(0)));
        shell.add(
                "set_savefile_name FILE NAME",
                "Has a request file's PVs saved under another name.",
                call -> autosave.rename(call.required(0), call.required(1)));
        shell.add(
                "save_restoreShow [LEVEL]",
                "Shows the save sets, and from level 1 the PVs that they lack or only keep.",
                call -> call.print(autosave.describe(call.integer(0) > 0)));
    }

    private void addSet(String kind, String parameter, String when, Function<CommandCall, SaveTrigger> trigger) {
        String parameters = " FILE " + parameter + "[MACROS]";
        int macros = parameter.isEmpty() ? 1 : 2;
        shell.add(
                "create_" + kind + "_set" + parameters,
                "Has a request file's PVs saved " + when + ".",
                call -> autosave.create(call.required(0), call.text(macros), trigger.apply(call), false));
        shell.add(
                "reload_" + kind + "_set" + parameters,
                "Reads a request file again, to be saved " + when + ".",
                call -> autosave.create(call.required(0), call.text(macros), trigger.apply(call), true));
    }

    private void addSettings(AutosaveSettings settings) {
        addSetting("NumSeqFiles", "Says how many numbered copies a save file has.", settings::setSequenceFiles);
        addSetting("SeqPeriodInSeconds", "Says how often a numbered copy is made.", settings::setSequencePeriod);
        addSetting("periodicDatedBackups", "Has a dated copy made every so many minutes.", settings::setDatedPeriod);
        addSetting(
                "DatedBackupFiles",
                "With 0, the copy at the start is named .bu, not dated.",
                on -> settings.setDatedBackups(on != 0));
        addSetting(
                "IncompleteSetsOk",
                "With 0, a set that lacks PVs is neither saved nor restored.",
                on -> settings.setIncompleteSets(on != 0));
        addSetting("UseStatusPVs", "With 0, the status PVs are left alone.", on -> settings.setStatusPvs(on != 0));
        shell.add(
                "save_restoreSet_status_prefix PREFIX",
                "Has the records of save_restoreStatus.db, with this prefix, kept up to date.",
                call -> autosave.reportTo(call.text(0)));
        shell.add(
                "save_restoreSet_FilePermissions MODE",
                "Sets the permissions of save files, such as 0644.",
                call -> settings.setPermissions(Integer.decode(call.required(0))));
    }

    private void addSetting(String name, String summary, IntConsumer setter) {
        shell.add("save_restoreSet_" + name + " NUMBER", summary, call -> setter.accept(call.integer(0)));
    }

    private void addRequestWriting() {
        shell.add(
                "makeAutosaveFiles",
                "Writes info_settings.req and info_positions.req from the records' tags.",
                call -> {
                    for (AutosaveTags tags : AutosaveTags.values()) {
                        write(tags.request, autosave.tagged(tags.tag));
                    }
                });
        shell.add(
                "makeAutosaveFileFromDbInfo FILE TAG",
                "Writes a request file from an info tag.",
                call -> write(
                        call.required(0) + (call.text(0).contains(".req") ? "" : ".req"),
                        autosave.tagged(call.required(1))));
        shell.add(
                "autosaveBuild FILE SUFFIX 0|1",
                "Has a request file include NAME+SUFFIX for each NAME.db that is loaded from now on.",
                call -> autosave.built()
                        .set(shell.environment().resolve(call.required(0)), call.text(1), call.integer(2) != 0));
        shell.add("eraseFile FILE", "Empties a file.", call -> write(call.required(0), List.of()));
        shell.add(
                "appendToFile FILE LINE",
                "Adds a line to a file.",
                call -> write(call.required(0), List.of(call.text(1)), CREATE, APPEND));
    }

    private void write(String file, List<String> lines, OpenOption... options) throws IOException {
        try {
            Path path = shell.environment().resolve(file);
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
}
