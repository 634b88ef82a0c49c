package io.kicker.ioc.internal.record.synapps;

import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Events;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A field that holds an expression, and the field that is -1 while that is faulty. An empty one is no fault. */
final class Formula<E> {
    final TextField text;

    private final IntField verdict;
    private final Slot<E> compiled;
    private final BiFunction<DbRecord, String, E> compiler;

    /** The compiler refuses by throwing {@link IllegalArgumentException}. */
    Formula(Fields fields, TextField text, String verdictName, BiFunction<DbRecord, String, E> compiler) {
        this.text = text;
        this.compiler = compiler;
        verdict = fields.integer(verdictName, INT);
        compiled = fields.slot();
        text.afterPut(this::compile);
        fields.onStart(record -> {
            String fault = compile(record);
            if (fault != null) {
                LoggerFactory.getLogger(Formula.class).warn("{}.{} is faulty: {}", record, text, fault);
            }
        });
    }

    /** Makes a file that gives a faulty expression a faulty one, if the text can be judged on its own. */
    void checkOnLoad(Predicate<String> canBeJudged) {
        text.afterLoad(record -> {
            String fault = compile(record);
            if (fault != null && canBeJudged.test(text.get(record))) {
                throw new IllegalArgumentException(fault);
            }
        });
    }

    /** Null if the text is empty or faulty. */
    @Nullable
    E expression(DbRecord record) {
        return compiled.get(record);
    }

    /** Compiles the present text, and gives its fault if it has one. */
    @Nullable
    String compile(DbRecord record) {
        String fault = null;
        compiled.set(record, null);
        try {
            if (!text.get(record).isBlank()) {
                compiled.set(record, compiler.apply(record, text.get(record)));
            }
        } catch (IllegalArgumentException e) {
            fault = String.valueOf(e.getMessage());
        }
        verdict.set(record, fault == null ? 0 : -1);
        record.post(verdict, Events.VALUE);
        return fault;
    }
}
