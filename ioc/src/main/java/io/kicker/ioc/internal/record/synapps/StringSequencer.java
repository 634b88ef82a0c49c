package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.QUIET_PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.ioc.internal.record.part.RecordTimer;
import io.kicker.ioc.internal.record.part.Selection;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * {@code sseq}: a {@code seq} of ten steps that carries strings too, can wait for its writes to complete, and can be
 * aborted. A step that waits looks again at what it waits for each time the record is resumed.
 */
final class StringSequencer extends RecordType {
    private static final List<String> DIGITS = Fields.digits(11).subList(1, 11);
    private static final Choices WAITS = Choices.of(
            "NoWait", "Wait", "After1", "After2", "After3", "After4", "After5", "After6", "After7", "After8", "After9",
            "AfterA");
    private static final int AFTER_FIRST = 2;

    private final IntField val = fields.integer("VAL", INT, PROCESSES);
    private final Selection selection = new Selection(fields);
    private final IntField prec = Display.precision(fields, QUIET_PROPERTY);
    private final IntField abort = fields.integer("ABORT", SHORT);
    private final IntField aborting = fields.integer("ABORTING", SHORT);
    private final IntField busy = fields.integer("BUSY", SHORT, READ_ONLY);
    private final RecordTimer delay = new RecordTimer(fields.slot());
    private final List<Group> groups = Fields.series(DIGITS, Group::new);
    private final List<LinkField> sources =
            groups.stream().map(group -> group.source).toList();
    private final List<LinkField> targets =
            groups.stream().map(group -> group.target).toList();
    private final Changes changes;

    StringSequencer() {
        super("sseq");
        List<RecordField> posted = new ArrayList<>(List.of(abort, aborting, busy, selection.seln));
        groups.forEach(group ->
                posted.addAll(List.of(group.value.text(), group.value.number(), group.waiting, group.cannotWait)));
        changes = new Changes(fields, posted);
        abort.afterPut(this::abort);
        for (Group group : groups) {
            group.value.text().afterPut(posting(group.value::followText));
            group.value.number().afterPut(posting(record -> group.value.followNumber(record, prec.getInt(record))));
            group.wait.afterPut(posting(group::checkWait));
            group.target.afterPut(posting(group::checkWait));
        }
    }

    private Step posting(Step change) {
        return change.andThen(changes::post);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(selection::fetchIfNeeded)
                .then(common::stamp)
                .then(posting(record -> busy.set(record, true)))
                .each(this::selected, this::awaitWritesBefore, this::delay, this::read, this::write)
                .then(record -> awaitWritesBefore(record, groups.size()))
                .then(common::stamp, this::finish);
    }

    private int selected(DbRecord record) {
        return selection.maskFromOne(record)
                & (InputLinks.liveAmong(sources, record) | InputLinks.liveAmong(targets, record));
    }

    private void awaitWritesBefore(DbRecord record, int index) {
        if (groups.stream().anyMatch(group -> group.isAwaitedBefore(record, index))) {
            record.control().suspendAndRepeat();
        }
    }

    /** Even without a delay, a step waits until whatever processed the record has finished. */
    private void delay(DbRecord record, int index) {
        double seconds = groups.get(index).delay.get(record);
        if (record.control().isRepeating() || aborting.isSet(record)) {
            if (delay.isStarted(record)) {
                record.control().suspendAndRepeat();
            }
        } else if (seconds > 0) {
            delay.start(record, seconds, this::endDelay);
            record.control().suspendAndRepeat();
        } else {
            record.control().pause(0);
        }
    }

    private void endDelay(DbRecord record) {
        delay.cancel(record);
        record.afterUnlock(record::resume);
    }

    private void read(DbRecord record, int index) {
        Group group = groups.get(index);
        if (!aborting.isSet(record) && group.source.ready(record)) {
            group.value.read(record, group.source, prec.getInt(record));
        }
    }

    private void write(DbRecord record, int index) {
        if (aborting.isSet(record)) {
            record.control().leaveLoop();
        } else {
            common.stamp(record);
            groups.get(index).write(record);
            changes.post(record);
        }
    }

    /** The first abort still waits for the writes that are under way, and a second gives them up. */
    private void abort(DbRecord record) {
        if (!record.isActive()) {
            abort.set(record, false);
        } else if (abort.isSet(record)) {
            if (aborting.isSet(record)) {
                groups.forEach(group -> group.forgetWrite(record));
            }
            aborting.set(record, true);
            endDelay(record);
        }
        changes.post(record);
    }

    private void finish(DbRecord record) {
        List.of(abort, aborting, busy).forEach(flag -> flag.set(record, false));
        record.setUndefined(false);
        int events = record.settleAlarm();
        record.post(val, events);
        changes.post(record, events);
    }

    /** The fields of one step. */
    private final class Group {
        final RealField delay;
        final LinkField source;
        final TextOrNumber value;
        final LinkField target;
        final ChoiceField wait;
        final IntField waiting;
        final IntField cannotWait;
        private final Slot<CompletionStage<?>> unfinished = fields.slot();

        Group(String digit) {
            delay = fields.real("DLY" + digit);
            source = fields.input("DOL" + digit);
            value = new TextOrNumber(fields.text("STR" + digit, 40), fields.real("DO" + digit));
            target = fields.output("LNK" + digit);
            wait = fields.menu("WAIT" + digit, WAITS);
            waiting = fields.integer("WTG" + digit, SHORT, READ_ONLY);
            cannotWait = fields.integer("WERR" + digit, SHORT, READ_ONLY);
            Display.asDelay(delay);
            LinkState.show(fields, source, source.name() + "V");
            LinkState.show(fields, target, target.name() + "V");
            fields.onStart(this::start);
        }

        private void start(DbRecord record) {
            if (source.loadConstant(record, value.number())
                    || value.text().get(record).isEmpty()) {
                value.followNumber(record, prec.getInt(record));
            } else {
                value.followText(record);
            }
            checkWait(record);
        }

        /** Only a link through Channel Access tells when its write has completed. */
        void checkWait(DbRecord record) {
            cannotWait.set(record, wait.isSet(record) && target.link(record).local() != null);
        }

        boolean isAwaitedBefore(DbRecord record, int index) {
            return waiting.isSet(record) && wait.get(record) - AFTER_FIRST < index;
        }

        @SuppressWarnings({"ReferenceEquality", "FutureReturnValueIgnored"})
        void write(DbRecord record) {
            RecordLink link = target.link(record);
            Sample sample = value.toSample(record, link);
            CompletionStage<?> done = wait.isSet(record) ? link.writeAndWait(record, sample) : null;
            if (done == null) {
                target.write(record, sample);
                return;
            }
            unfinished.set(record, done);
            waiting.set(record, true);
            record.afterUnlock(() -> done.whenComplete((result, error) -> record.locked(self -> {
                if (unfinished.get(record) == done) {
                    written(record, error == null);
                }
            })));
        }

        private void written(DbRecord record, boolean worked) {
            if (!worked) {
                record.raise(Condition.LINK, Severity.INVALID, "field " + target);
            }
            forgetWrite(record);
            changes.post(record);
            record.afterUnlock(record::resume);
        }

        void forgetWrite(DbRecord record) {
            unfinished.set(record, null);
            waiting.set(record, false);
        }
    }
}
