package io.kicker.ioc.internal.record;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * The steps by which a type of record is processed.
 *
 * <p>A record remembers which step comes next, so the engine can leave it between any two: to process the target of a
 * link, or to wait for a device or a delay. That keeps chains of links off the Java stack, and it sets one rule: a step
 * uses at most one link that can process its target. The target of an output or forward link is processed when the
 * step returns; for an input link, see {@link LinkField#ready}.
 */
public final class Sequence {
    private final List<Step> steps;

    private Sequence(List<Step> steps) {
        this.steps = steps;
    }

    public static Sequence of(Step... steps) {
        return new Sequence(List.of(steps));
    }

    public Sequence then(Step step) {
        return then(of(step));
    }

    public Sequence then(Sequence more) {
        var joined = new ArrayList<>(steps);
        joined.addAll(more.steps);
        return new Sequence(joined);
    }

    /** Goes through the body only if the condition holds. */
    public Sequence when(Predicate<DbRecord> condition, Sequence body) {
        int length = body.steps.size();
        return then(record -> {
                    if (!condition.test(record)) {
                        record.next += length;
                    }
                })
                .then(body);
    }

    /** Goes through the body for each bit that is set in a mask, from the lowest. Such loops do not nest. */
    public Sequence each(ToIntFunction<DbRecord> mask, List<ObjIntConsumer<DbRecord>> body) {
        int length = body.size() + 1;
        Sequence loop = then(record -> {
            record.remaining = mask.applyAsInt(record);
            if (record.remaining == 0) {
                record.next += length;
            }
        });
        for (var step : body) {
            loop = loop.then(record -> step.accept(record, Integer.numberOfTrailingZeros(record.remaining)));
        }
        return loop.then(record -> {
            record.remaining &= record.remaining - 1;
            if (record.remaining != 0) {
                record.next -= length;
            }
        });
    }

    Step[] toArray() {
        return steps.toArray(Step[]::new);
    }
}
