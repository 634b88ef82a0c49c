package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.BOOLEAN;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.DelayedOutput;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Formula;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.ioc.internal.record.synapps.expression.CalcValue;
import io.kicker.ioc.internal.record.synapps.expression.StringExpression;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;

/** {@code scalcout}: a {@code calcout} whose arguments and results are strings as well as numbers. */
final class StringCalcOut extends RecordType {
    private static final List<String> LETTERS = Fields.letters(12);

    private final RealField val = fields.real("VAL", ON_SCALE);
    private final TextOrNumber result = new TextOrNumber(fields.text("SVAL", 40), val);
    private final TextOrNumber output = new TextOrNumber(fields.text("OSV", 40), fields.real("OVAL"));
    private final List<RealField> numbers = Fields.series(LETTERS, letter -> fields.real(letter, PROCESSES));
    private final List<TextField> strings =
            Fields.series(LETTERS, letter -> fields.text(letter + letter, 40, PROCESSES));
    private final InputLinks numberInputs = new InputLinks(
            fields, Fields.series(LETTERS, letter -> input("INP" + letter, "IN" + letter + "V")), numbers);
    private final List<LinkField> stringInputs =
            Fields.series(LETTERS, letter -> input("IN" + letter + letter, "I" + letter + letter + "V"));
    private final IntField stringFailed = fields.hidden(BOOLEAN);
    private final Formula<StringExpression> calc = formula("CALC");
    private final Formula<StringExpression> ocal = formula("OCAL");
    private final ChoiceField dopt = fields.menu("DOPT", Choices.of("Use CALC", "Use OCAL"));
    private final ChoiceField wait = fields.menu("WAIT", Choices.of("NoWait", "Wait"));
    private final LinkField out = fields.output("OUT");
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final DelayedOutput delayed = new DelayedOutput(fields, val, fields.real("PVAL"), deadbands, false);
    private final InvalidOutput invalid = new InvalidOutput(
            fields, fields.real("IVOV"), output.number(), record -> output.followNumber(record, precision(record)));
    private final Changes changes;

    StringCalcOut(boolean lenient) {
        super("scalcout");
        fields.device("Soft Channel");
        fields.deviceLink(out);
        new Display(fields, val);
        LinkState.show(fields, out, "OUTV");
        numberInputs.loadNewConstants();
        calc.showValidity("CLCV").checkOnLoad(text -> !lenient);
        ocal.showValidity("OCLV").checkOnLoad(text -> !lenient);
        for (int i = 0; i < LETTERS.size(); i++) {
            LinkField link = stringInputs.get(i);
            TextField string = strings.get(i);
            fields.onStart(record -> link.loadConstant(record, string));
        }
        List<RecordField> posted = new ArrayList<>(List.of(result.text(), output.text(), output.number()));
        posted.addAll(numbers);
        posted.addAll(strings);
        changes = new Changes(fields, posted);
        fields.onStart(deadbands::reset);
    }

    private LinkField input(String name, String stateName) {
        LinkField link = fields.input(name);
        LinkState.show(fields, link, stateName);
        return link;
    }

    private Formula<StringExpression> formula(String name) {
        return new Formula<>(
                fields,
                fields.text(name, 80, PROCESSES),
                (record, text) -> text.isBlank()
                        ? null
                        : StringExpression.compile(text, record.engine().settings()));
    }

    @Override
    protected Sequence sequence() {
        Sequence writing =
                Sequence.of(this::chooseOutput).when(invalid::permits, Sequence.of(this::write, delayed::postEvent));
        return numberInputs
                .fetchAll()
                .then(record -> stringFailed.set(record, false))
                .each(record -> InputLinks.liveAmong(stringInputs, record), this::fetchString)
                .then(this::compute, limits::check, common::stamp)
                .then(delayed.around(writing))
                .then(common::restamp)
                .then(record -> changes.post(record, deadbands.post(record)));
    }

    private void fetchString(DbRecord record, int index) {
        LinkField link = stringInputs.get(index);
        if (link.ready(record) && !TextOrNumber.readText(record, link, strings.get(index))) {
            stringFailed.set(record, true);
        }
    }

    private void compute(DbRecord record) {
        if (numberInputs.failures(record) == 0 && !stringFailed.isSet(record) && evaluate(record, calc, result)) {
            record.setUndefined(false);
        }
    }

    private boolean evaluate(DbRecord record, Formula<StringExpression> formula, TextOrNumber into) {
        StringExpression expression = formula.expression(record);
        var variables = new RecordVariables(record, numbers, strings, into.number(), into.text());
        CalcValue value = expression == null ? null : expression.evaluate(variables);
        if (expression == null || value == null) {
            into.number().set(record, -1);
            into.text().set(record, "***ERROR***");
            record.raise(Condition.CALC, Severity.INVALID);
            return false;
        }
        into.number().set(record, value.number());
        into.text().set(record, expression.show(value, precision(record)));
        return true;
    }

    private int precision(DbRecord record) {
        return record.present(output.number()).precision();
    }

    private void chooseOutput(DbRecord record) {
        if (dopt.isSet(record)) {
            evaluate(record, ocal, output);
        } else {
            output.number().copy(record, val);
            output.text().set(record, result.text().get(record));
        }
    }

    private void write(DbRecord record) {
        RecordDevice driver = record.driver();
        if (driver != null) {
            driver.write(record, output.number());
            return;
        }
        Sample value = output.toSample(record, out.link(record));
        if (wait.isSet(record)) {
            out.writeAndWait(record, value);
        } else {
            out.write(record, value);
        }
    }
}
