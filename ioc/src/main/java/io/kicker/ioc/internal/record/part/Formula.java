package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.calc.ExpressionCache;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A text field that holds an expression, and its compiled form. Whatever a client writes is kept, even if faulty. */
public final class Formula<E> {
    public final TextField text;
    private final Fields fields;
    private final Slot<E> compiled;
    private final BiFunction<DbRecord, String, @Nullable E> compiler;
    private @Nullable IntField validity;

    /** The compiler refuses by throwing {@link IllegalArgumentException}, and gives null if there is nothing to do. */
    public Formula(Fields fields, TextField text, BiFunction<DbRecord, String, @Nullable E> compiler) {
        this.fields = fields;
        this.text = text;
        this.compiler = compiler;
        compiled = fields.slot();
        text.afterPut(this::compile);
        fields.onStart(record -> {
            String fault = compile(record);
            if (fault != null && !text.get(record).isEmpty()) {
                LoggerFactory.getLogger(Formula.class).warn("{}.{} is faulty: {}", record, text, fault);
            }
        });
    }

    /** CALC or OCAL as Base has them. A file must give a valid expression, or an empty one. */
    public static Formula<Expression> ofBase(Fields fields, String name) {
        var cache = new ExpressionCache();
        TextField text = fields.text(name, 160, FieldTrait.PROCESSES).initially("0");
        return new Formula<Expression>(
                        fields,
                        text,
                        (record, source) ->
                                cache.compile(source, record.engine().settings()))
                .checkOnLoad(source -> !source.isEmpty());
    }

    /** Declares the field, such as CLCV, that is -1 while the expression is faulty. */
    public Formula<E> showValidity(String name) {
        validity = fields.integer(name, ScalarType.INT);
        return this;
    }

    /** Refuses a file that gives a faulty expression, if the test holds for its text. */
    public Formula<E> checkOnLoad(Predicate<String> mustBeValid) {
        text.afterLoad(record -> {
            String fault = compile(record);
            if (fault != null && mustBeValid.test(text.get(record))) {
                throw new IllegalArgumentException(fault);
            }
        });
        return this;
    }

    /** Null if the text is empty or faulty. */
    public @Nullable E expression(DbRecord record) {
        return compiled.get(record);
    }

    /** Compiles the present text, and gives its fault if it has one. */
    public @Nullable String compile(DbRecord record) {
        String fault = null;
        try {
            compiled.set(record, compiler.apply(record, text.get(record)));
        } catch (IllegalArgumentException e) {
            compiled.set(record, null);
            fault = String.valueOf(e.getMessage());
        }
        if (validity != null) {
            validity.set(record, fault == null ? 0 : -1);
            record.post(validity, Events.VALUE);
        }
        return fault;
    }
}
