package io.kicker.ioc.internal.record.calc;

import io.kicker.limit.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets the records of a database share one compiled copy of each expression. Thread-safe. */
public final class ExpressionCache {
    /** Clients can write expressions without end, so a full cache starts afresh. */
    private static final int CAPACITY = 10_000;

    private final Map<String, Expression> compiled = new ConcurrentHashMap<>();

    /** As {@link Expression#compile}. */
    public Expression compile(String text, Settings settings) {
        Expression expression = compiled.get(text);
        if (expression == null) {
            expression = Expression.compile(text, settings);
            if (compiled.size() >= CAPACITY) {
                compiled.clear();
            }
            compiled.put(text, expression);
        }
        return expression;
    }
}
