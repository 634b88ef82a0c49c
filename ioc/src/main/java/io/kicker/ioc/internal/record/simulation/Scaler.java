package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.RecordTimer;
import java.util.List;

/**
 * {@code scaler}, on simulated counters. It holds back its forward link, and so a put's completion, until a count that
 * CNT has asked for is over. With CONT it counts by itself in between.
 */
final class Scaler extends RecordType {
    private static final Choices COUNT = Choices.of("Done", "Count");

    /** How long a user's result stays before automatic counting goes on, as in the scaler module. */
    private static final double HOLD_SECONDS = 10;

    private static final double MOST_UPDATES_PER_SECOND = 60;

    private final RealField val = fields.real("VAL", ON_SCALE);
    private final ChoiceField cnt = fields.menu("CNT", COUNT, PROCESSES);
    private final ChoiceField pcnt = fields.menu("PCNT", COUNT, READ_ONLY);
    private final ChoiceField cont = fields.menu("CONT", Choices.of("OneShot", "AutoCount"), PROCESSES);
    private final RealField rate = fields.real("RATE").initially(10);
    private final RealField rat1 = fields.real("RAT1");
    private final RealField dly = fields.real("DLY");
    private final RealField dly1 = fields.real("DLY1");
    private final RealField tp1 = fields.real("TP1").initially(1);
    private final LinkField cout = fields.output("COUT");
    private final LinkField coutp = fields.output("COUTP");
    private final Counters counters = new Counters(fields);
    private final RecordTimer timer = new RecordTimer(fields.slot());
    private final Changes changes = new Changes(fields, List.of(val, cnt));

    /** Whether CNT has changed, which COUT and COUTP have yet to hear. */
    private final IntField toggled = fields.hidden(SHORT);

    Scaler() {
        super("scaler");
        fields.device("Soft Channel");
        fields.deviceLink(fields.output("OUT"));
        fields.real("VERS", READ_ONLY).initially(3.19);
        List.of("SS", "US").forEach(name -> fields.integer(name, SHORT, READ_ONLY));
        new Display(fields, val);
        fields.onStart(record -> {
            cnt.set(record, false);
            record.setUndefined(false);
            common.stamp(record);
            post(record);
            countByItself(record, 0);
        });
    }

    /** Sites have versions of this record with fields of their own. */
    @Override
    public RecordField undeclaredField(String fieldName) {
        return UntypedField.declare(fields, fieldName, allFields().size());
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(common::stamp, this::obey)
                .when(
                        toggled::isSet,
                        Sequence.of(
                                record -> toggled.set(record, false),
                                record -> cout.write(record, cnt),
                                record -> coutp.write(record, cnt)))
                .then(record -> {
                    if (cnt.isSet(record)) {
                        record.control().stop();
                    }
                });
    }

    private void obey(DbRecord record) {
        if (cnt.isSet(record) && !pcnt.isSet(record)) {
            pcnt.set(record, true);
            toggled.set(record, true);
            counters.stop(record);
            timer.start(record, dly.get(record), self -> begin(record, Double.NaN));
        } else if (!cnt.isSet(record) && pcnt.isSet(record)) {
            finish(record);
        } else if (!cnt.isSet(record) && cont.isSet(record) != timer.isStarted(record)) {
            counters.stop(record);
            countByItself(record, 0);
        }
        post(record);
    }

    private void countByItself(DbRecord record, double hold) {
        timer.cancel(record);
        if (cont.isSet(record)) {
            double seconds = Math.max(tp1.get(record), 1 / MOST_UPDATES_PER_SECOND);
            timer.start(record, Math.max(hold, dly1.get(record)), self -> begin(record, seconds));
        }
    }

    private void begin(DbRecord record, double seconds) {
        counters.start(record, seconds);
        schedule(record);
    }

    private void schedule(DbRecord record) {
        double updates = Math.min((pcnt.isSet(record) ? rate : rat1).get(record), MOST_UPDATES_PER_SECOND);
        double left = counters.secondsLeft(record);
        timer.start(record, updates > 0 ? Math.min(left, 1 / updates) : left, this::poll);
    }

    private void poll(DbRecord record) {
        counters.update(record);
        common.stamp(record);
        if (counters.secondsLeft(record) > 0) {
            post(record);
            schedule(record);
            return;
        }
        finish(record);
        post(record);
        record.process();
    }

    private void finish(DbRecord record) {
        boolean wasAsked = pcnt.isSet(record);
        val.set(record, counters.stop(record));
        // Archivers and scans take this for the sign of a new result, even if the time is the same.
        changes.mark(record, val);
        toggled.set(record, wasAsked);
        cnt.set(record, false);
        pcnt.set(record, false);
        countByItself(record, wasAsked ? HOLD_SECONDS : 0);
    }

    /** CNT is last, so a client that waits for it already has the counts. */
    private void post(DbRecord record) {
        int events = record.settleAlarm();
        counters.post(record, events);
        changes.post(record, events);
    }
}
