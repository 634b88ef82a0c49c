package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.pvdata.Events;
import java.util.List;
import java.util.function.ToIntFunction;

/** A row of input links, of which only those that are no constants take any time. */
public final class InputLinks {
    private final List<LinkField> links;
    private final List<? extends RecordField> targets;
    private final IntField live;
    private final IntField failures;

    /** A constant gives its target its first value. */
    public InputLinks(Fields fields, List<LinkField> links, List<? extends RecordField> targets) {
        this.links = links;
        this.targets = targets;
        live = fields.hidden(INT);
        failures = fields.hidden(INT);
        for (LinkField link : links) {
            link.afterPut(this::findLive);
        }
        fields.onStart(record -> {
            for (int i = 0; i < links.size(); i++) {
                links.get(i).loadConstant(record, targets.get(i));
            }
            findLive(record);
        });
    }

    /** Has a constant that a client puts in a link take effect at once. */
    public void loadNewConstants() {
        for (int i = 0; i < links.size(); i++) {
            LinkField link = links.get(i);
            RecordField target = targets.get(i);
            link.afterPut(record -> record.post(target, link.loadConstant(record, target) ? Events.VALUE : 0));
        }
    }

    private void findLive(DbRecord record) {
        live.set(record, liveAmong(links, record));
    }

    /** A mask of the links that are no constants. */
    public static int liveAmong(List<LinkField> links, DbRecord record) {
        int mask = 0;
        for (int i = 0; i < links.size(); i++) {
            mask |= links.get(i).isConstant(record) ? 0 : 1 << i;
        }
        return mask;
    }

    public LinkField link(int index) {
        return links.get(index);
    }

    /** The steps that read every link. */
    public Sequence fetchAll() {
        return fetchLive(this::begin, false);
    }

    /** The steps that read the links in a mask, perhaps only as far as the first that fails. */
    public Sequence fetch(ToIntFunction<DbRecord> wanted, boolean stopAtFailure) {
        return fetchLive(record -> begin(record) & wanted.applyAsInt(record), stopAtFailure);
    }

    private int begin(DbRecord record) {
        failures.set(record, 0);
        return live.getInt(record);
    }

    private Sequence fetchLive(ToIntFunction<DbRecord> mask, boolean stopAtFailure) {
        return Sequence.of().each(mask, (record, index) -> {
            LinkField link = links.get(index);
            if (link.ready(record) && !link.read(record, targets.get(index))) {
                failures.set(record, failures.get(record) | (1L << index));
                if (stopAtFailure) {
                    record.control().leaveLoop();
                }
            }
        });
    }

    /** A mask of the links that failed in the last fetch. */
    public int failures(DbRecord record) {
        return failures.getInt(record);
    }
}
