package io.kicker.ioc.internal.record.explain;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.ioc.internal.record.link.LinkedPv;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which records process which, through links and events. It is worked out when it is asked for, from the links' texts, so
 * it costs a running IOC nothing and also serves a database that has only been loaded.
 */
public final class ProcessingGraph {
    /** The input links that only steer a record, and those of a sequence, which is there to be started by a client. */
    private static final Pattern NO_INPUT = Pattern.compile("SDIS|TSEL|SIML|SIOL|SELL|SUBL|DOL[0-9A-F]");

    private final List<DbRecord> records;
    private final Map<DbRecord, List<Edge>> outgoing = new HashMap<>();
    private final Map<DbRecord, List<Edge>> incoming = new HashMap<>();
    private final Map<String, List<DbRecord>> posters = new HashMap<>();

    public ProcessingGraph(Engine engine) {
        records =
                engine.directory().records().stream().map(DbRecord.class::cast).toList();
        for (DbRecord record : records) {
            record.locked(this::add);
        }
    }

    private void add(DbRecord record) {
        for (LinkField field : record.type().links()) {
            if (field.isConstant(record) || field == deviceLink(record)) {
                continue;
            }
            for (LinkedPv pv : LinkedPv.of(
                    field.role(), field.spec(record), record.engine().settings())) {
                var edge =
                        new Edge(record, field, pv, record.engine().directory().address(pv.plainName()));
                outgoing.computeIfAbsent(record, key -> new ArrayList<>()).add(edge);
                if (edge.targetRecord() != null) {
                    incoming.computeIfAbsent(edge.targetRecord(), key -> new ArrayList<>())
                            .add(edge);
                }
            }
        }
        String event = postedEvent(record);
        if (event != null) {
            posters.computeIfAbsent(event, key -> new ArrayList<>()).add(record);
        }
    }

    /** A field's value as text; empty if the record has no such field. */
    static String text(DbRecord record, String fieldName) {
        RecordField field = record.type().field(fieldName);
        return field == null ? "" : record.address(field).text();
    }

    /** INP or OUT, if it holds the address of a device. */
    static @Nullable LinkField deviceLink(DbRecord record) {
        return record.driver() == null ? null : record.type().deviceLink();
    }

    static int scan(DbRecord record) {
        return record.withLock(() -> record.type().common().scan.getInt(record));
    }

    /** A record that asks for interrupts which nothing can give becomes passive when the IOC starts. */
    static boolean isPassive(DbRecord record) {
        int scan = scan(record);
        return scan == 0
                || (scan == Scans.INTERRUPT
                        && record.driver() == null
                        && !record.type().interruptsItself());
    }

    static @Nullable String postedEvent(DbRecord record) {
        return Scans.normalise(text(record, record.type().name().equals("event") ? "VAL" : "OEVT"));
    }

    static @Nullable String awaitedEvent(DbRecord record) {
        return scan(record) == Scans.EVENT ? Scans.normalise(text(record, "EVNT")) : null;
    }

    /** The links that a record has. */
    List<Edge> linksOf(DbRecord record) {
        return outgoing.getOrDefault(record, List.of());
    }

    /** The links that name a record. */
    List<Edge> linksTo(DbRecord record) {
        return incoming.getOrDefault(record, List.of());
    }

    /** The records that post the event which a record waits for. */
    List<DbRecord> postersFor(DbRecord record) {
        return posters.getOrDefault(awaitedEvent(record), List.of());
    }

    /** The records that wait for the event which a record posts. */
    List<DbRecord> waitersFor(DbRecord record) {
        String event = postedEvent(record);
        return event == null
                ? List.of()
                : records.stream()
                        .filter(other -> event.equals(awaitedEvent(other)))
                        .toList();
    }

    /** What processes a record again and again without any other record of this IOC; null if nothing does. */
    private @Nullable String ownCause(DbRecord record) {
        if (!isPassive(record) && scan(record) != Scans.EVENT) {
            return "SCAN " + text(record, "SCAN");
        }
        return linksOf(record).stream()
                .filter(edge -> edge.processesOwner() && edge.target() == null)
                .map(edge -> "changes of " + edge.targetName())
                .findFirst()
                .orElse(null);
    }

    private List<DbRecord> processorsOf(DbRecord record) {
        var found = new ArrayList<>(postersFor(record));
        linksTo(record).stream().filter(Edge::processesTarget).forEach(edge -> found.add(edge.owner()));
        linksOf(record).stream()
                .filter(Edge::processesOwner)
                .forEach(edge -> Optional.ofNullable(edge.targetRecord()).ifPresent(found::add));
        return found;
    }

    /**
     * How processing reaches a record.
     *
     * @param path the record, the one that processes it, and so on back to where it begins
     * @param cause what processes the last of those
     */
    record Origin(List<DbRecord> path, String cause) {}

    /** The shortest way by which a scan reaches a record, or else PINI; null if only clients can start its processing. */
    @Nullable
    Origin originOf(DbRecord record) {
        // It is in the order of the search, and gives for each record the one that it processes.
        Map<DbRecord, DbRecord> reached = new LinkedHashMap<>(Map.of(record, record));
        for (var queue = new ArrayDeque<>(List.of(record)); !queue.isEmpty(); ) {
            DbRecord next = queue.remove();
            String cause = ownCause(next);
            if (cause != null) {
                return new Origin(pathTo(next, reached), cause);
            }
            processorsOf(next).stream()
                    .filter(earlier -> reached.putIfAbsent(earlier, next) == null)
                    .forEach(queue::add);
        }
        return reached.keySet().stream()
                .filter(ProcessingGraph::hasPini)
                .findFirst()
                .map(first -> new Origin(pathTo(first, reached), "PINI " + text(first, "PINI")))
                .orElse(null);
    }

    private static List<DbRecord> pathTo(DbRecord first, Map<DbRecord, DbRecord> processes) {
        var path = new ArrayDeque<DbRecord>();
        for (DbRecord at = first; at != path.peekFirst(); at = Objects.requireNonNull(processes.get(at))) {
            path.addFirst(at);
        }
        return List.copyOf(path);
    }

    static boolean hasPini(DbRecord record) {
        return record.withLock(() -> record.type().common().pini.isSet(record));
    }

    /** The first input of each record that nothing leads to. One that has no input counts as processed by its clients. */
    public List<FieldAddress> unreadInputs() {
        Set<DbRecord> processed = new HashSet<>();
        var queue = new ArrayDeque<DbRecord>();
        records.stream().filter(this::mayStart).filter(processed::add).forEach(queue::add);
        while (!queue.isEmpty()) {
            linksOf(queue.remove()).stream()
                    .filter(Edge::processesTarget)
                    .flatMap(edge -> Stream.ofNullable(edge.targetRecord()))
                    .filter(processed::add)
                    .forEach(queue::add);
        }
        return records.stream()
                .filter(record -> !processed.contains(record))
                .flatMap(record -> firstInput(record).stream().map(record::address))
                .toList();
    }

    /** Any event can be posted from the shell, and a link that says CP processes its record when it connects. */
    private boolean mayStart(DbRecord record) {
        boolean scanned = scan(record) == Scans.EVENT ? awaitedEvent(record) != null : !isPassive(record);
        return scanned
                || hasPini(record)
                || record.missing() != null
                || linksOf(record).stream().anyMatch(Edge::processesOwner)
                || firstInput(record).isEmpty();
    }

    private Optional<LinkField> firstInput(DbRecord record) {
        LinkField device = deviceLink(record);
        if (device != null && device.role() == LinkField.Role.INPUT) {
            // asyn and StreamDevice write arrays through a waveform's INP.
            return record.type().name().equals("waveform") ? Optional.empty() : Optional.of(device);
        }
        return linksOf(record).stream()
                .map(Edge::field)
                .filter(field -> field.role() == LinkField.Role.INPUT
                        && !NO_INPUT.matcher(field.name()).matches())
                .filter(field ->
                        !field.name().equals("DOL") || text(record, "OMSL").equals("closed_loop"))
                .findFirst();
    }
}
