package io.kicker.ioc.internal.record.synapps;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Formula;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.LinkState;
import io.kicker.ioc.internal.record.synapps.expression.CalcValue;
import io.kicker.ioc.internal.record.synapps.expression.StringExpression;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code transform}: sixteen values, each with an input, an expression and an output. A value that is new is left as
 * it is and the others are worked out from it, so one record converts between two sets of coordinates both ways.
 */
final class Transform extends RecordType {
    private static final List<String> LETTERS = Fields.letters(16);
    private static final Pattern SYNONYM = Pattern.compile("\\$\\p{Alnum}+");

    private final RealField val = fields.real("VAL");
    private final ChoiceField ivla = fields.menu("IVLA", Choices.of("Ignore error", "Do Nothing"));
    private final ChoiceField copt = fields.menu("COPT", Choices.of("Conditional", "Always"));
    private final IntField written = fields.integer("MAP", USHORT);
    private final List<RealField> values = Fields.series(LETTERS, letter -> fields.real(letter, PROCESSES));
    private final List<RealField> lasts = Fields.series(LETTERS, letter -> fields.real("L" + letter, READ_ONLY));
    private final List<TextField> comments = Fields.series(LETTERS, letter -> fields.text("CMT" + letter, 39));
    private final List<LinkField> outputs = Fields.series(LETTERS, letter -> fields.output("OUT" + letter));
    private final InputLinks inputs =
            new InputLinks(fields, Fields.series(LETTERS, letter -> fields.input("INP" + letter)), values);
    private final List<Formula<StringExpression>> formulas =
            Fields.series(LETTERS, letter -> new Formula<>(fields, fields.text("CLC" + letter, 120), this::compile));
    private final Changes changes = new Changes(fields, values);

    Transform(boolean lenient) {
        super("transform");
        new Display(fields, val);
        for (int i = 0; i < LETTERS.size(); i++) {
            int bit = 1 << i;
            values.get(i).afterPut(record -> written.set(record, written.get(record) | (record.isActive() ? 0 : bit)));
            comments.get(i).afterPut(record -> formulas.forEach(formula -> formula.compile(record)));
            LinkState.show(fields, inputs.link(i), "I" + LETTERS.get(i) + "V");
            LinkState.show(fields, outputs.get(i), "O" + LETTERS.get(i) + "V");
            // The comment that names a synonym may come later in the file.
            formulas.get(i)
                    .showValidity("C" + LETTERS.get(i) + "V")
                    .checkOnLoad(text -> !lenient && !text.contains("$"));
        }
        inputs.loadNewConstants();
        fields.onStart(this::rememberValues);
    }

    /** A comment that starts with a word such as {@code $left} gives its value that name. */
    private @Nullable StringExpression compile(DbRecord record, String text) {
        if (text.isBlank()) {
            return null;
        }
        return StringExpression.compile(
                SYNONYM.matcher(text).replaceAll(word -> {
                    for (int i = 0; i < LETTERS.size(); i++) {
                        Matcher name = SYNONYM.matcher(comments.get(i).get(record));
                        if (name.lookingAt() && name.group().equalsIgnoreCase(word.group())) {
                            return LETTERS.get(i);
                        }
                    }
                    return Matcher.quoteReplacement(word.group());
                }),
                record.engine().settings());
    }

    @Override
    protected Sequence sequence() {
        return inputs.fetchAll()
                .then(common::stamp, this::compute)
                .each(
                        record -> InputLinks.liveAmong(outputs, record),
                        (record, index) -> outputs.get(index).write(record, values.get(index)))
                .then(this::post);
    }

    private void compute(DbRecord record) {
        if (ivla.isSet(record) && record.raised() == Severity.INVALID) {
            record.post(val, record.settleAlarm());
            record.control().stop();
            return;
        }
        record.setUndefined(false);
        for (int i = 0; i < LETTERS.size(); i++) {
            StringExpression expression = formulas.get(i).expression(record);
            if (expression != null && (copt.isSet(record) || isOld(record, i))) {
                CalcValue result =
                        expression.evaluate(new RecordVariables(record, values, List.of(), values.get(i), null));
                if (result == null) {
                    record.raise(Condition.CALC, Severity.INVALID, "CLC" + LETTERS.get(i));
                } else {
                    values.get(i).set(record, result.number());
                }
            }
        }
        written.set(record, 0);
    }

    private boolean isOld(DbRecord record, int index) {
        double now = values.get(index).get(record);
        double before = lasts.get(index).get(record);
        return inputs.link(index).isConstant(record)
                && (written.get(record) & (1L << index)) == 0
                && (now == before || (Double.isNaN(now) && Double.isNaN(before)));
    }

    private void post(DbRecord record) {
        int events = record.settleAlarm();
        record.post(val, events);
        changes.post(record, events);
        rememberValues(record);
    }

    private void rememberValues(DbRecord record) {
        for (int i = 0; i < LETTERS.size(); i++) {
            lasts.get(i).copy(record, values.get(i));
        }
    }
}
