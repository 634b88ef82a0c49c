package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.pvdata.Request;
import io.kicker.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The routines of {@code configMenu.db}, with which operators keep a set's values under a name and go back to them. */
final class ConfigMenus {
    private static final String SUFFIX = ".cfg";
    private static final int PAGE = 10;

    private final AutosaveContext context;
    private final Function<String, SaveSet> sets;
    private final Map<String, String> macrosOfSets = new ConcurrentHashMap<>();

    /** @param sets gives the set of a request file, or throws {@link IllegalArgumentException} */
    ConfigMenus(AutosaveContext context, Function<String, SaveSet> sets) {
        this.context = context;
        this.sets = sets;
    }

    Map<String, Routine> routines() {
        return Map.of(
                "configMenu_init",
                call -> 0,
                "configMenu_do",
                this::saveOrLoad,
                "configMenuList_init",
                call -> 0,
                "configMenuList_do",
                this::list);
    }

    /** A configuration that was typed may use the macros of its set. */
    void setMacros(String request, String macros) {
        macrosOfSets.put(request, macros);
    }

    /**
     * A is the configuration's name, F the request file and G the menu. It saves unless E is 0. VALA and VALB go to the
     * busy record, and VALC says that it failed.
     */
    private int saveOrLoad(RoutineCall call) {
        FieldAddress busy =
                context.engine().directory().address(call.recordName().replaceFirst(":do$", ":busy"));
        if (busy != null && call.recordName().endsWith(":do")) {
            var unused = new FieldWriter(busy).put(new Sample().setValue(1), Request.DEFAULT);
        }
        call.set("VALA", 0);
        call.set("VALB", 0);
        call.set("VALC", 0);
        boolean saves = call.getDouble("E") != 0;
        try {
            SaveSet set = sets.apply(call.getString("F"));
            Path file = file(call.getString("G"), call.getString("A"));
            if (saves) {
                save(set, file);
            } else {
                load(set, file);
            }
        } catch (IOException | IllegalArgumentException e) {
            call.set("VALC", 1);
            LoggerFactory.getLogger(ConfigMenus.class)
                    .error(
                            "{} cannot {} {}: {}",
                            call.recordName(),
                            saves ? "save" : "load",
                            Printable.quote(call.getString("A")),
                            Printable.of(
                                    e instanceof IOException fault ? LineReader.reason(fault) : "" + e.getMessage()));
        }
        return 0;
    }

    /** Clients can write both names, which must not lead out of the directory. */
    private Path file(String menu, String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("a configuration needs a name");
        } else if (menu.contains("/") || menu.contains("\\")) {
            throw new IllegalArgumentException("a menu's name cannot be a path");
        }
        return context.paths().saveFile(menu + "_" + name.replaceAll("[^A-Za-z0-9]", "_") + SUFFIX);
    }

    private void save(SaveSet set, Path file) throws IOException {
        var contents = new SaveFileContents(set.request(), Map.of(), context);
        contents.requireComplete(context.settings());
        new SaveFileWriter(
                        file,
                        context.settings(),
                        context.engine().settings(),
                        context.engine().clock())
                .writeWithoutBackups(contents.encode(contents.read()), contents.unavailable());
    }

    private void load(SaveSet set, Path file) throws IOException {
        SaveFile content = SaveFile.read(
                file,
                macrosOfSets.getOrDefault(set.name(), ""),
                context.engine().settings());
        if (content.incomplete() && !context.settings().incompleteSets) {
            throw new IOException("incomplete sets are refused");
        }
        var restorer = new Restorer(file, content.values(), context, new KeptFields());
        restorer.putAll();
        if (!restorer.status().equals(SaveStatus.OK)) {
            throw new IOException(restorer.toString());
        }
    }

    /** A is the menu and B the page. The names go to VALA to VALJ, and their descriptions to VALK to VALT. */
    private int list(RoutineCall call) throws IOException {
        String start = call.getString("A") + "_";
        List<String> files = page(start, (long) Math.max(0, call.getDouble("B")));
        for (int i = 0; i < PAGE; i++) {
            String name = "";
            String description = "";
            if (i < files.size()) {
                String file = files.get(i);
                name = file.substring(start.length(), file.length() - SUFFIX.length());
                description = description(context.paths().saveFile(file));
            }
            call.set("VAL" + (char) ('A' + i), EpicsStrings.clip(name, EpicsStrings.SHORT));
            call.set("VAL" + (char) ('A' + PAGE + i), EpicsStrings.clip(description, EpicsStrings.SHORT));
        }
        return 0;
    }

    private List<String> page(String start, long number) throws IOException {
        Path directory = context.paths().saveFile("");
        try (Stream<Path> files = Files.isDirectory(directory) ? Files.list(directory) : Stream.empty()) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.startsWith(start) && name.endsWith(SUFFIX))
                    .sorted()
                    .skip(number * PAGE)
                    .limit(PAGE)
                    .toList();
        }
    }

    private String description(Path file) {
        SaveFile content = SaveFileCopies.readIfWhole(file, context.engine().settings());
        return content == null
                ? "damaged file"
                : content.values().entrySet().stream()
                        .filter(entry -> entry.getKey().matches(".*Menu:currDesc(\\.VAL)?"))
                        .map(Map.Entry::getValue)
                        .map(SavedValue::text)
                        .findFirst()
                        .orElse("no description");
    }
}
