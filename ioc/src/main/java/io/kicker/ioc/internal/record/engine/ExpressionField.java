package io.kicker.ioc.internal.record.engine;

import io.kicker.ioc.internal.record.calc.Expression;
import org.jspecify.annotations.Nullable;

/** A field that holds a CALC expression. A file must give a sound one, but whatever a client writes is kept. */
public final class ExpressionField extends TextField {
    private static final int SIZE = 160;

    private final Slot<Expression> compiled;

    ExpressionField(Fields owner, String name, FieldTrait... traits) {
        super(owner, name, SIZE, traits);
        compiled = owner.slot();
        initially("0");
        owner.onSizing(this::compile);
    }

    /** Null if the text is no expression. */
    public @Nullable Expression expression(DbRecord record) {
        return compiled.get(record);
    }

    /** Why the text is no expression, if it is none. */
    public @Nullable String fault(DbRecord record) {
        return compile(record);
    }

    @Override
    public void set(DbRecord record, String value) {
        super.set(record, value);
        compile(record);
    }

    @Override
    public void load(DbRecord record, String text) {
        super.load(record, text);
        String fault = compile(record);
        if (fault != null && !text.isEmpty()) {
            throw new IllegalArgumentException(fault);
        }
    }

    private @Nullable String compile(DbRecord record) {
        try {
            compiled.set(record, record.engine().expressions().compile(get(record)));
            return null;
        } catch (IllegalArgumentException e) {
            compiled.set(record, null);
            return String.valueOf(e.getMessage());
        }
    }
}
