package io.kicker.ioc.internal.record.explain;

import static io.kicker.ioc.internal.record.explain.ProcessingGraph.text;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.service.RecordExplanation.Item;
import io.kicker.ioc.service.RecordExplanation.Kind;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a record is in its alarm. */
record AlarmCauses(ProcessingGraph graph, DbRecord record, Alarm alarm) {
    List<Item> list() {
        if (alarm.severity() == Severity.NO_ALARM) {
            return List.of();
        } else if (record.missing() != null) {
            return List.of(new Item(Kind.LEFT_OUT, "", "the IOC runs without " + record.missing()));
        }
        var items = new ArrayList<Item>();
        for (Edge edge : graph.linksOf(record)) {
            if (alarm.condition() == Condition.LINK && !edge.isConnected()) {
                items.add(new Item(Kind.DISCONNECTED, edge.targetName(), edge + " is not connected"));
            } else if (edge.role() == LinkField.Role.INPUT) {
                inherited(edge, edge.targetRecord()).ifPresent(items::add);
            }
        }
        for (Edge edge : graph.linksTo(record)) {
            if (edge.role() == LinkField.Role.OUTPUT) {
                inherited(edge, edge.owner()).ifPresent(items::add);
            }
        }
        return items.isEmpty() ? List.of(own()) : List.copyOf(items);
    }

    /** @param source the record at the other end; null if it is in another IOC, where its alarm is not looked at */
    private Optional<Item> inherited(Edge edge, @Nullable DbRecord source) {
        LinkSpec.Inheritance inheritance = edge.pv().spec().inheritance();
        boolean passes = switch (inheritance) {
            case NMS -> false;
            case MSS -> true;
            case MS -> alarm.condition() == Condition.LINK;
            case MSI -> alarm.condition() == Condition.LINK && alarm.severity() == Severity.INVALID;
        };
        if (!passes || source == record) {
            return Optional.empty();
        } else if (source == null) {
            return Optional.of(new Item(Kind.LINK, edge.targetName(), edge + " passes on any alarm of that PV"))
                    .filter(item -> alarm.condition() == Condition.LINK);
        }
        var status = new Sample();
        source.locked(self -> self.readStatus(status));
        Alarm theirs = status.alarm();
        boolean same = theirs.severity() == alarm.severity()
                && (inheritance != LinkSpec.Inheritance.MSS || theirs.condition() == alarm.condition());
        String fact = edge + " passes on the alarm of " + source + ": " + theirs.severity() + " " + theirs.condition();
        return same ? Optional.of(new Item(Kind.LINK, source.name(), fact)) : Optional.empty();
    }

    private Item own() {
        String condition = alarm.condition().name();
        String message = text(record, "AMSG");
        if (record.driver() != null
                && !message.isEmpty()
                && alarm.condition() != Condition.LINK
                && alarm.condition() != Condition.SCAN) {
            return new Item(Kind.DEVICE, "", "its device says: " + message);
        }
        boolean hasLimit = record.type().field("HIHI") != null;
        return switch (alarm.condition()) {
            case HIHI, HIGH, LOW, LOLO ->
                hasLimit
                        ? value("VAL " + number("VAL") + " has reached " + condition + " " + number(condition)
                                + hysteresis())
                        : value("its device or a link has raised it");
            case UDF ->
                value(
                        text(record, "UDF").equals("0")
                                ? "it has not been processed since it got its value"
                                : "it has no value yet, or its value is not a number");
            case STATE -> value("the state " + text(record, "VAL") + " has this severity");
            case COS -> value("its state has changed, and COSV is set");
            case CALC -> value("its expression cannot be evaluated");
            case SIMM -> value("it is in simulation mode, and SIMS is set");
            case DISABLE -> new Item(Kind.DISABLED, "", "it was disabled when it was last due, and DISS is set");
            case SCAN -> new Item(Kind.ACTIVE, "", "it was still active more than 10 times in a row when it was due");
            case LINK ->
                new Item(
                        Kind.LINK,
                        "",
                        "when it last ran, a link failed or passed on an alarm"
                                + (message.isEmpty() ? "" : ": " + message));
            default -> value(message.isEmpty() ? "its device or routine has raised it" : message);
        };
    }

    private String hysteresis() {
        return number("HYST").matches("0?") ? "" : ", with HYST " + number("HYST");
    }

    /** With all its digits, since PREC could hide that a limit has been passed. */
    private String number(String fieldName) {
        RecordField field = record.type().field(fieldName);
        return field == null ? "" : record.address(field).value().toString().replaceFirst("\\.0$", "");
    }

    private static Item value(String fact) {
        return new Item(Kind.VALUE, "", fact);
    }
}
