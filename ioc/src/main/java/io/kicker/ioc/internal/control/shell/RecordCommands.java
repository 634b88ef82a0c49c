package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.database.InterestLevels;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.pvdata.TimeStamps;
import io.kicker.text.Glob;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The commands that list and show records. Text is gathered under a record's lock, and printed after. */
public final class RecordCommands {
    private final Engine engine;
    private final RecordDirectory directory;
    private final Supplier<Collection<String>> otherNames;
    private final BooleanSupplier running;

    /** Lists show the other names too, which are those of structured records and services. */
    public RecordCommands(Engine engine, Supplier<Collection<String>> otherNames, BooleanSupplier running) {
        this.engine = engine;
        this.directory = engine.directory();
        this.otherNames = otherNames;
        this.running = running;
    }

    public void addTo(Shell shell) {
        shell.add(
                "dbl [TYPE] [FIELDS]",
                "Lists the PVs, or the records of a type, with any fields named.",
                call -> list(call, "*", call.text(0)));
        shell.add(
                "dbgrep GLOB [FIELDS]",
                "Lists the PVs that match, with any fields named.",
                call -> list(call, call.required(0), ""));
        shell.add("dbglob GLOB [FIELDS]", "The same as dbgrep.", call -> list(call, call.required(0), ""));
        shell.add("pvxl", "Lists the PVs.", call -> list(call, "*", ""));
        shell.add("pval", "The same as pvxl.", call -> list(call, "*", ""));
        shell.add("dbla [GLOB]", "Lists the aliases.", this::aliases);
        shell.add("dbli [GLOB]", "Lists the info items whose names match.", this::info);
        shell.add("dbnr", "Counts the records of each type.", this::count);
        shell.add(
                "dbpr PV [LEVEL]",
                "Shows a record's main fields. Levels 1 to 4 add more.",
                call -> print(record(directory, call), call.integer(1), call.out()));
        shell.add("dbtr PV", "Processes a record, and shows its fields.", this::process);
        shell.add(
                "dbcar [PV] [LEVEL]",
                "Counts the links to other IOCs. Level 1 lists the broken, and 2 all.",
                this::links);
        shell.add(
                "scanppl",
                "Lists the records that are scanned periodically.",
                call -> scans(call, choice -> choice > Scans.INTERRUPT));
        shell.add(
                "scanpel",
                "Lists the records that wait for events.",
                call -> scans(call, choice -> choice == Scans.EVENT));
        shell.add(
                "scanpiol",
                "Lists the records that wait for interrupts.",
                call -> scans(call, choice -> choice == Scans.INTERRUPT));
        shell.add("postEvent NAME", "Processes the records that wait for an event.", call -> {
            call.requireRunning(running);
            engine.scans().post(call.required(0));
        });
    }

    private void list(CommandCall call, String pattern, String type) {
        var names = new LinkedHashSet<>(directory.names());
        if (type.isEmpty() || type.equals("*")) {
            names.addAll(otherNames.get());
        } else {
            names.removeIf(name -> !find(directory, name).type().name().equals(type));
        }
        List<String> fields = call.text(1).isBlank()
                ? List.of()
                : List.of(call.text(1).strip().split("\\s+"));
        var lines = new StringBuilder();
        for (String name : names) {
            if (Glob.matches(pattern, name)) {
                lines.append(name);
                for (String field : fields) {
                    FieldAddress address = directory.address(name + "." + field);
                    lines.append(address == null ? ", " : ", \"" + text(address) + '"');
                }
                lines.append(System.lineSeparator());
            }
        }
        call.out().print(lines);
    }

    private void aliases(CommandCall call) {
        for (RecordView record : directory.records()) {
            for (String alias : directory.aliases(record)) {
                if (selects(call, alias)) {
                    call.print(alias + " -> " + record.name());
                }
            }
        }
    }

    private void info(CommandCall call) {
        for (RecordView record : directory.records()) {
            record.info().forEach((name, value) -> {
                if (selects(call, name)) {
                    call.print(record.name() + " info(" + name + ", \"" + CEscapes.escape(value) + "\")");
                }
            });
        }
    }

    private void count(CommandCall call) {
        List<RecordView> records = directory.records();
        var byType = new TreeMap<>(records.stream()
                .collect(Collectors.groupingBy(record -> record.type().name())));
        call.print("Records  Aliases  Record Type");
        byType.forEach((type, members) -> {
            int aliases = members.stream()
                    .mapToInt(record -> directory.aliases(record).size())
                    .sum();
            call.out().printf("%6d %8d    %s%n", members.size(), aliases, type);
        });
        call.print("Total " + records.size() + " records, " + (directory.names().size() - records.size()) + " aliases");
    }

    private void process(CommandCall call) {
        call.requireRunning(running);
        RecordView record = record(directory, call);
        if (record.withLock(record::isActive)) {
            call.print("record active");
        } else {
            record.process();
            print(record, 3, call.out());
        }
    }

    private static void print(RecordView record, int level, PrintWriter out) {
        ShellTable.print(record.withLock(() -> fields(record, level)), out);
    }

    private static List<String> fields(RecordView record, int level) {
        var items = new TreeMap<String, String>();
        for (RecordField field : record.type().allFields()) {
            if (InterestLevels.of(record.type(), field.name()) <= level) {
                items.put(field.name(), text(record.address(field)));
            }
        }
        var status = new Sample();
        record.readStatus(status);
        Instant time = Instant.ofEpochSecond(0, status.epochNanos());
        if (InterestLevels.of(record.type(), "TIME") <= level) {
            items.put("TIME", time.isAfter(TimeStamps.EPICS_EPOCH) ? time.toString() : "<undefined>");
        }
        return items.entrySet().stream()
                .map(item -> "%-4s: %s".formatted(item.getKey(), item.getValue()))
                .toList();
    }

    private void links(CommandCall call) {
        call.requireRunning(running);
        var connected = new ArrayList<String>();
        var broken = new ArrayList<String>();
        for (RecordView record : directory.records()) {
            if (selects(call, record.name()) || call.text(0).equals("0")) {
                for (LinkField field : record.type().links()) {
                    RecordLink link = record.address(field).link();
                    if (link.spec().form() == LinkSpec.Form.PV && link.local() == null) {
                        String line =
                                record + "." + field + " -> " + link.spec().target();
                        (record.withLock(link::isConnected) ? connected : broken).add(line);
                    }
                }
            }
        }
        if (call.integer(1) > 1) {
            call.print(connected);
        }
        if (call.integer(1) > 0) {
            broken.forEach(link -> call.print(link + " (not connected)"));
        }
        call.out()
                .printf(
                        "Total %d CA links; %d connected, %d not connected.%n",
                        connected.size() + broken.size(), connected.size(), broken.size());
    }

    private void scans(CommandCall call, IntPredicate wanted) {
        List<String> menu = engine.scans().menu();
        var byChoice = new TreeMap<Integer, List<String>>();
        for (RecordView record : directory.records()) {
            int choice =
                    menu.indexOf(record.address(record.type().common().scan).text());
            if (wanted.test(choice)) {
                byChoice.computeIfAbsent(choice, key -> new ArrayList<>()).add(record.name());
            }
        }
        byChoice.forEach((choice, names) -> {
            call.print("Records with SCAN = '" + menu.get(choice) + "':");
            names.forEach(name -> call.print("    " + name));
        });
    }

    private static String text(FieldAddress field) {
        if (field.field() instanceof ArrayField) {
            return "<array>";
        }
        return field.type().isFloating() ? ReportNumbers.shortest(field.value()) : CEscapes.escape(field.text());
    }

    static boolean selects(CommandCall call, String name) {
        return call.text(0).isEmpty() || Glob.matches(call.text(0), name);
    }

    /** The record that a command's first argument names, with or without a field. */
    static RecordView record(RecordDirectory directory, CommandCall call) {
        return find(directory, call.required(0).split("\\.", 2)[0]);
    }

    private static RecordView find(RecordDirectory directory, String name) {
        RecordView record = directory.find(name);
        if (record == null) {
            throw new ChannelException("record '" + name + "' not found");
        }
        return record;
    }
}
