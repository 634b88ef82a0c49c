package io.kicker.ioc;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.control.shell.LoadCommands;
import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.group.Groups;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Finds an IOC's files, and reads each in the format that its name shows. */
final class Loader implements LoadCommands.Loads {
    private static final List<String> SUBSTITUTIONS = List.of("substitutions", "substitution", "subs", "sub");

    private final DbHandler handler;
    private final Consumer<PvRecord> structures;
    private final Groups groups;
    private final Environment environment;
    private final Faults faults;
    private final DbLoader databases;

    Loader(DbHandler handler, Consumer<PvRecord> structures, Groups groups, Environment environment, Faults faults) {
        this.handler = handler;
        this.structures = structures;
        this.groups = groups;
        this.environment = environment;
        this.faults = faults;
        databases = new DbLoader(handler, environment, faults);
    }

    /** Loads a file that was given to the builder. One inside a jar is taken as it is. */
    void load(Path file, Macros macros) {
        Path found;
        try {
            found = file.getFileSystem().equals(FileSystems.getDefault()) ? databases.find(file.toString()) : file;
        } catch (IllegalArgumentException e) {
            faults.error(
                    Location.of(file.toString()), String.valueOf(e.getMessage()).replace(": " + file, ""));
            return;
        }
        read(found, macros);
    }

    void onDatabaseLoaded(BiConsumer<Path, Macros> listener) {
        databases.onLoaded(listener);
    }

    void loadText(String text, Macros macros) {
        databases.loadText("<text>", text, macros);
    }

    @Override
    public DbHandler handler() {
        return handler;
    }

    @Override
    public void loadRecords(String file, Macros macros) {
        read(databases.find(file), macros);
    }

    @Override
    public void loadTemplate(String file, Macros macros, String path) {
        databases.loadSubstitutions(databases.findSubstitutions(file, path), macros);
    }

    @Override
    public void loadGroups(String file, Macros macros) {
        groups.load(databases.find(file), macros);
    }

    /** Kicker needs no definitions to run, so what is wrong with them is at most a warning. */
    @Override
    public void loadDefinitions(String file, String path, Macros macros) {
        Path found;
        try {
            found = databases.find(file, path);
        } catch (IllegalArgumentException missing) {
            return;
        }
        Faults lenient = Faults.carryingOn(fault -> faults.warning(fault.location(), fault.cause()));
        new DbLoader(handler, environment, lenient).load(found, macros, path);
    }

    private void report(LoadException e) {
        faults.error(e.fault().location(), e.fault().cause());
    }

    private void read(Path file, Macros macros) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (PvRecordFile.isOne(file)) {
            try {
                new PvRecordFile(file, environment.settings()).load(macros, structures, this::report);
            } catch (LoadException e) {
                report(e);
            }
        } else if (SUBSTITUTIONS.contains(name.substring(name.lastIndexOf('.') + 1))) {
            databases.loadSubstitutions(file, macros);
        } else {
            databases.load(file, macros);
        }
    }
}
