package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.record.database.DatabaseText;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.explain.Explainer;
import io.kicker.ioc.service.RecordExplanation;
import io.kicker.pvdata.Alarm;
import io.kicker.text.Glob;
import io.kicker.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The commands that show how records are joined to each other, to devices and to clients. */
public record DiagnosisCommands(Engine engine, BooleanSupplier running) {
    public void addTo(Shell shell) {
        shell.add(
                "dbwhy PV",
                "Says what processes a record, what it feeds, what holds it, and why it is in alarm.",
                this::why);
        shell.add("dbel PV [LEVEL]", "Counts the subscriptions to a record. Level 1 lists them.", this::subscriptions);
        shell.add(
                "dblsr [GLOB] [LEVEL]",
                "Lists the lock sets. Level 1 adds their records, and 2 their links.",
                this::lockSets);
        shell.add("dbhcr", "Lists the devices' addresses.", this::addresses);
        shell.add("dbReportDeviceConfig", "The same as dbhcr.", this::addresses);
        shell.add(
                "dbDumpRecord pdbbase [TYPE] [LEVEL]",
                "Shows records as a database. Level 1 adds the fields that have their default values.",
                call -> dump(call.text(1), call.integer(2), call.out()));
        // A simulation skips it, as it does any line that writes a facility's files.
        if (!shell.mode().simulating()) {
            shell.add("dbWriteRecord pdbbase FILE [TYPE] [LEVEL]", "As dbDumpRecord, to a file.", call -> {
                var text = new StringWriter();
                dump(call.text(2), call.integer(3), new PrintWriter(text));
                try {
                    Files.writeString(shell.environment().resolve(call.required(1)), text.toString());
                } catch (IOException e) {
                    throw new IOException("cannot write " + call.text(1) + ": " + LineReader.reason(e), e);
                }
            });
        }
    }

    private void why(CommandCall call) {
        RecordView record = RecordCommands.record(engine.directory(), call);
        call.requireRunning(running);
        RecordExplanation why = Explainer.explain(engine, record.name()).orElseThrow();
        Alarm alarm = why.alarm();
        call.print(why.name() + " (" + why.type() + ")");
        section(call, "Processed by", why.processedBy(), "nothing");
        section(call, "Inputs", why.inputs(), "none");
        section(call, "Feeds", why.feeds(), "nothing");
        row(
                call,
                why.ownTime() ? "Last ran" : "Time stamp",
                why.time().map(this::age).orElse(why.ownTime() ? "never" : "none"));
        section(call, "Held by", why.holds(), "nothing");
        row(call, "Alarm", why.alarmCauses().isEmpty() ? "none" : alarm.severity() + " " + alarm.condition());
        why.alarmCauses().forEach(cause -> row(call, "", cause.text()));
    }

    private String age(Instant time) {
        Duration age =
                Duration.between(time, Instant.ofEpochSecond(0, engine.clock().epochNanos()));
        return String.format(Locale.ROOT, "%s, %.1f s ago", time, age.toMillis() / 1e3);
    }

    private static void section(CommandCall call, String heading, List<RecordExplanation.Item> items, String ifEmpty) {
        row(call, heading, items.isEmpty() ? ifEmpty : items.get(0).text());
        items.stream().skip(1).forEach(item -> row(call, "", item.text()));
    }

    private static void row(CommandCall call, String heading, String text) {
        call.out().printf("  %-13s %s%n", heading, Printable.of(text));
    }

    private void subscriptions(CommandCall call) {
        RecordView record = RecordCommands.record(engine.directory(), call);
        List<String> subscriptions = record.subscriptions();
        call.print(
                subscriptions.isEmpty()
                        ? '"' + record.name() + "\": No PV event subscriptions ( monitors )."
                        : subscriptions.size() + " PV Event Subscriptions ( monitors ).");
        if (call.integer(1) > 0) {
            subscriptions.forEach(line -> call.print(" " + line));
        }
    }

    private void lockSets(CommandCall call) {
        call.requireRunning(running);
        Map<LockSet, List<RecordView>> sets = new LinkedHashMap<>();
        for (RecordView record : engine.directory().records()) {
            LockSet set = record.lock();
            set.release();
            sets.computeIfAbsent(set, key -> new ArrayList<>()).add(record);
        }
        int number = 0;
        for (List<RecordView> members : sets.values()) {
            number++;
            if (members.stream().anyMatch(record -> RecordCommands.selects(call, record.name()))) {
                call.print("Lock Set " + number + " " + members.size() + " members");
                members.forEach(record -> member(call, record));
            }
        }
    }

    private static void member(CommandCall call, RecordView record) {
        if (call.integer(1) > 0) {
            call.print(record.name());
        }
        for (LinkField field : call.integer(1) > 1 ? record.type().links() : List.<LinkField>of()) {
            RecordLink link = record.address(field).link();
            if (link.local() != null) {
                call.print("\t" + field + "\t" + link.spec().toText(field.role()));
            }
        }
    }

    private void addresses(CommandCall call) {
        for (RecordView record : engine.directory().records()) {
            LinkField field = record.type().deviceLink();
            LinkSpec spec = field == null ? null : record.address(field).link().spec();
            if (spec != null && spec.form() == LinkSpec.Form.HARDWARE) {
                call.print(spec.target() + " "
                        + record.address(record.type().common().dtyp).text() + " " + record.name());
            }
        }
    }

    private void dump(String type, int level, PrintWriter out) {
        var text = new DatabaseText(engine, level > 0);
        for (RecordView record : engine.directory().records()) {
            if (type.isEmpty() || Glob.matches(type, record.type().name())) {
                text.lines(record).forEach(out::println);
            }
        }
    }
}
