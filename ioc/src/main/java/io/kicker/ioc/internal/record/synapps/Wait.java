package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec.Mode;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.DelayedOutput;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Formula;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code swait}: a calculation whose links are bare PV names, and which waits until its output has taken effect. With
 * SCAN at {@code I/O Intr}, it is processed when an input changes.
 */
final class Wait extends RecordType {
    private static final List<String> LETTERS = Fields.letters(12);
    private static final Choices LINK_STATES = Choices.of("PV OK", "PV BAD", "No PV");

    private final RealField val = fields.real("VAL", ON_SCALE);
    private final List<RealField> values = Fields.series(LETTERS, letter -> fields.real(letter, FieldTrait.PROCESSES));
    private final InputLinks inputs = new InputLinks(fields, Fields.series(LETTERS, this::input), values);
    private final Formula<Expression> calc =
            new Formula<>(fields, fields.text("CALC", 80).initially("0"), Wait::compile);
    private final ChoiceField dopt = fields.menu("DOPT", Choices.of("Use VAL", "Use DOL"));
    private final LinkField doln = shown(fields.input("DOLN").bareName(record -> Mode.NPP), "DOLV");
    private final RealField dold = fields.real("DOLD");
    private final LinkField outn = shown(fields.output("OUTN").bareName(record -> Mode.CA), "OUTV");
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final DelayedOutput delayed = new DelayedOutput(fields, val, fields.real("OVAL"), deadbands, false);
    private final Changes changes = new Changes(fields, values);

    Wait(boolean lenient) {
        super("swait");
        new Display(fields, val);
        calc.showValidity("CLCV").checkOnLoad(text -> !lenient);
        fields.onStart(record -> doln.loadConstant(record, dold));
        fields.onStart(deadbands::reset);
    }

    private static @Nullable Expression compile(DbRecord record, String text) {
        return text.isBlank()
                ? null
                : Expression.compile(text, LETTERS.size(), record.engine().settings());
    }

    private LinkField input(String letter) {
        ChoiceField onChange = fields.menu("IN" + letter + "P", Choices.of("No", "Yes"));
        onChange.initially(1);
        LinkField link = fields.input("IN" + letter + "N")
                .bareName(record ->
                        onChange.isSet(record) && common.scan.get(record) == Scans.INTERRUPT ? Mode.CP : Mode.NPP);
        onChange.afterPut(link::reconsiderMode);
        common.scan.afterPut(link::reconsiderMode);
        return shown(link, "IN" + letter + "V");
    }

    private LinkField shown(LinkField link, String stateName) {
        ChoiceField state = fields.menu(stateName, LINK_STATES, READ_ONLY);
        LinkState.follow(fields, link, state, present -> present.isConstant() ? 2 : present.isConnected() ? 0 : 1);
        return link;
    }

    @Override
    public boolean interruptsItself() {
        return true;
    }

    @Override
    protected Sequence sequence() {
        return inputs.fetchAll()
                .then(this::compute, common::stamp)
                .then(delayed.around(Sequence.of(this::write, delayed::postEvent)))
                .then(record -> changes.post(record, deadbands.post(record)));
    }

    private void compute(DbRecord record) {
        Expression expression = calc.expression(record);
        if (expression == null) {
            record.raise(Condition.CALC, Severity.INVALID);
        } else if (inputs.failures(record) == 0) {
            val.set(record, expression.evaluate(record.reals(), values.get(0).slot(), val.get(record)));
            record.setUndefined(false);
        }
    }

    private void write(DbRecord record) {
        if (!dopt.isSet(record)) {
            outn.writeAndWait(record, val);
        } else if (doln.read(record, dold)) {
            record.post(dold, Events.VALUE);
            outn.writeAndWait(record, dold);
        }
    }
}
