package io.kicker.ioc.internal.record.explain;

import static io.kicker.ioc.internal.record.explain.ProcessingGraph.text;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.ioc.service.RecordExplanation;
import io.kicker.ioc.service.RecordExplanation.Item;
import io.kicker.ioc.service.RecordExplanation.Kind;
import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Explains one record. It holds one lock at a time, so the facts about a busy record may be moments apart. */
public final class Explainer {
    /** The most records of a chain that are named. */
    private static final int LONGEST_CHAIN = 8;

    /** The most links that are followed back to their origins, each of which may take a search of the whole database. */
    private static final int MOST_TRACED = 100;

    private final ProcessingGraph graph;
    private final DbRecord record;
    private final Set<DbRecord> upstream = new LinkedHashSet<>();
    private int traced;

    private Explainer(DbRecord record) {
        this.record = record;
        graph = new ProcessingGraph(record.engine());
    }

    /** Explains the record that a name, an alias or the name of a field leads to, once the database is initialised. */
    public static Optional<RecordExplanation> explain(Engine engine, String name) {
        return Optional.ofNullable(engine.directory().find(name.split("\\.", 2)[0]))
                .map(record -> new Explainer((DbRecord) record).explain());
    }

    private RecordExplanation explain() {
        var status = new Sample();
        record.locked(self -> self.readStatus(status));
        Instant time = Instant.ofEpochSecond(0, status.epochNanos());
        List<Item> processedBy = processedBy();
        return new RecordExplanation(
                record.name(),
                record.type().name(),
                processedBy,
                inputs(),
                feeds(),
                Optional.of(time).filter(TimeStamps.EPICS_EPOCH::isBefore),
                text(record, "TSE").equals("0") && text(record, "TSEL").isEmpty(),
                holds(processedBy.isEmpty()),
                status.alarm(),
                new AlarmCauses(graph, record, status.alarm()).list());
    }

    private List<Item> processedBy() {
        var items = new ArrayList<Item>();
        int scan = ProcessingGraph.scan(record);
        String event = ProcessingGraph.awaitedEvent(record);
        if (scan > Scans.INTERRUPT) {
            items.add(new Item(Kind.SCAN, "", "SCAN " + text(record, "SCAN")));
        } else if (scan == Scans.INTERRUPT && record.driver() != null) {
            items.add(new Item(Kind.DEVICE, "", "interrupts of " + device()));
        } else if (event != null && graph.postersFor(record).isEmpty()) {
            items.add(new Item(Kind.EVENT, "", "event " + event + ", which no record posts"));
        }
        if (ProcessingGraph.hasPini(record)) {
            items.add(new Item(Kind.SCAN, "", "PINI " + text(record, "PINI")));
        }
        for (DbRecord poster : graph.postersFor(record)) {
            items.add(withOrigin(Kind.EVENT, poster, "event " + event + ", posted by " + poster));
        }
        for (Edge edge : graph.linksTo(record)) {
            if (edge.processesTarget() && edge.owner() != record) {
                items.add(withOrigin(Kind.LINK, edge.owner(), edge.toString()));
            }
        }
        for (Edge edge : graph.linksOf(record)) {
            if (edge.processesOwner()) {
                DbRecord source = edge.targetRecord();
                items.add(
                        source == null
                                ? new Item(Kind.LINK, edge.targetName(), edge.toString())
                                : withOrigin(Kind.LINK, source, edge.toString()));
            }
        }
        return List.copyOf(items);
    }

    /** Adds what processes the other record in its turn. The records on that way are noted, since they can hold this one. */
    private Item withOrigin(Kind kind, DbRecord other, String fact) {
        upstream.add(other);
        if (traced++ >= MOST_TRACED) {
            return new Item(kind, other.name(), fact);
        }
        ProcessingGraph.Origin origin = graph.originOf(other);
        if (origin == null) {
            return new Item(kind, other.name(), fact + " (no scan or PINI leads to " + other + ")");
        }
        upstream.addAll(origin.path());
        List<String> path = origin.path().stream().map(DbRecord::name).toList();
        var names = new ArrayList<>(path);
        if (names.size() > LONGEST_CHAIN) {
            names.subList(LONGEST_CHAIN / 2, names.size() - LONGEST_CHAIN / 2).clear();
            names.add(LONGEST_CHAIN / 2, "...");
        }
        String chain = " (" + String.join(", after ", names) + ", by " + origin.cause() + ")";
        return new Item(kind, other.name(), fact + chain, path.subList(1, path.size()));
    }

    private String device() {
        LinkField link = record.type().deviceLink();
        String address = link == null ? "" : text(record, link.name());
        return ("the device " + (link == null ? record.type().name() : text(record, "DTYP")) + " " + address).strip();
    }

    private List<Item> inputs() {
        var items = new ArrayList<Item>();
        LinkField device = ProcessingGraph.deviceLink(record);
        if (device != null && device.role() == LinkField.Role.INPUT) {
            items.add(new Item(Kind.DEVICE, "", device()));
        }
        for (Edge edge : graph.linksOf(record)) {
            if (edge.role() == LinkField.Role.INPUT) {
                items.add(new Item(Kind.LINK, edge.targetName(), edge.toString()));
            }
        }
        for (Edge edge : graph.linksTo(record)) {
            if (edge.role() == LinkField.Role.OUTPUT) {
                items.add(new Item(Kind.LINK, edge.owner().name(), edge + effect(edge.processesTarget())));
            }
        }
        return List.copyOf(items);
    }

    private List<Item> feeds() {
        var items = new ArrayList<Item>();
        LinkField device = ProcessingGraph.deviceLink(record);
        if (device != null && device.role() == LinkField.Role.OUTPUT) {
            items.add(new Item(Kind.DEVICE, "", device()));
        }
        for (Edge edge : graph.linksOf(record)) {
            if (edge.role() != LinkField.Role.INPUT) {
                items.add(new Item(
                        Kind.LINK, edge.targetName(), edge + effect(edge.target() == null || edge.processesTarget())));
            }
        }
        for (Edge edge : graph.linksTo(record)) {
            if (edge.role() == LinkField.Role.INPUT && edge.owner() != record) {
                items.add(new Item(Kind.LINK, edge.owner().name(), edge.toString()));
            }
        }
        String event = ProcessingGraph.postedEvent(record);
        for (DbRecord waiter : graph.waitersFor(record)) {
            items.add(new Item(Kind.EVENT, waiter.name(), "event " + event + " -> " + waiter));
        }
        return List.copyOf(items);
    }

    private static String effect(boolean processes) {
        return processes ? "" : " (does not process it)";
    }

    private List<Item> holds(boolean neverProcessed) {
        var items = new ArrayList<>(holdsOf(record));
        if (record.missing() != null) {
            return List.copyOf(items);
        }
        upstream.remove(record);
        for (DbRecord other : upstream) {
            holdsOf(other)
                    .forEach(hold -> items.add(new Item(
                            hold.kind(),
                            other.name(),
                            other + ", which leads to it, is " + hold.text(),
                            hold.other().isEmpty() ? List.of() : List.of(hold.other()))));
        }
        if (!record.engine().scans().isRunning()) {
            items.add(new Item(Kind.SCAN, "", "scanning is paused until iocRun"));
        }
        if (!text(record, "DISP").equals("0")) {
            items.add(new Item(Kind.DISABLED, "", "DISP is set, so clients' puts are refused"));
        }
        for (Edge edge : graph.linksOf(record)) {
            if (!edge.isConnected()) {
                items.add(new Item(Kind.DISCONNECTED, edge.targetName(), edge + " is not connected"));
            }
        }
        for (Edge edge : graph.linksTo(record)) {
            if (edge.role() == LinkField.Role.FORWARD && !edge.processesTarget()) {
                String cause = ProcessingGraph.isPassive(record) ? "over CA it must name PROC" : "SCAN is not Passive";
                items.add(new Item(Kind.LINK, edge.owner().name(), edge + " does nothing, since " + cause));
            }
        }
        if (neverProcessed) {
            items.add(new Item(Kind.NEVER, "", "nothing in this IOC processes it; only a put from outside would"));
        } else if (graph.originOf(record) == null) {
            items.add(new Item(
                    Kind.NEVER, "", "no scan or PINI leads to it; it waits for a put or an event from outside"));
        }
        return List.copyOf(items);
    }

    private List<Item> holdsOf(DbRecord held) {
        if (held.missing() != null) {
            return List.of(new Item(Kind.LEFT_OUT, "", "left out, since the IOC runs without " + held.missing()));
        }
        var items = new ArrayList<Item>();
        disabling(held).ifPresent(items::add);
        held.locked(self -> {
            RecordDevice driver = self.driver();
            Optional<String> awaited = driver == null ? Optional.empty() : driver.waitingFor();
            if (self.isActive()) {
                items.add(new Item(Kind.ACTIVE, "", "active, waiting for " + awaited.orElseGet(() -> awaitedBy(self))));
            } else {
                awaited.ifPresent(what -> items.add(new Item(Kind.DEVICE, "", "waiting for " + what)));
            }
        });
        return items;
    }

    private static String awaitedBy(DbRecord held) {
        String known = held.control().awaited();
        if (known != null) {
            return known;
        } else if (held.driver() != null) {
            return "its device to answer";
        } else if (held.type().field("SNAM") == null) {
            return "the records that it links to";
        }
        String routine = text(held, "SNAM");
        return routine.isEmpty() ? "a routine to be named in SNAM" : "the routine " + routine;
    }

    /** DISA only follows SDIS when the record is processed, so the present value is taken from a target that is here. */
    private Optional<Item> disabling(DbRecord held) {
        Edge sdis = graph.linksOf(held).stream()
                .filter(edge -> edge.field().name().equals("SDIS"))
                .findFirst()
                .orElse(null);
        FieldAddress source = sdis == null ? null : sdis.target();
        String value = source != null && source.value() instanceof Number now
                ? Long.toString(now.longValue())
                : text(held, "DISA");
        if (!value.equals(text(held, "DISV"))) {
            return Optional.empty();
        }
        return Optional.of(
                sdis == null
                        ? new Item(Kind.DISABLED, "", "disabled, since DISA and DISV are both " + value)
                        : new Item(
                                Kind.DISABLED,
                                sdis.targetName(),
                                "disabled by " + sdis.pv().spec().target() + ", which is " + value + " as DISV is"));
    }
}
