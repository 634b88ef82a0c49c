package io.kicker.ioc.internal.record.engine;

import java.util.ArrayList;
import java.util.List;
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

    /** A step in a loop, which is told the number of the bit whose turn it is. */
    public interface Turn {
        void run(DbRecord record, int index);
    }

    private Sequence(List<Step> steps) {
        this.steps = steps;
    }

    public static Sequence of(Step... steps) {
        return new Sequence(List.of(steps));
    }

    public Sequence then(Step... more) {
        return then(of(more));
    }

    public Sequence then(Sequence more) {
        var joined = new ArrayList<>(steps);
        joined.addAll(more.steps);
        return new Sequence(joined);
    }

    /** Goes through the body only if the condition holds. */
    public Sequence when(Predicate<DbRecord> condition, Sequence body) {
        return then(new Branch(condition, body.steps.size())).then(body);
    }

    /** Adds a step that has nothing to do in a record whose link is empty, and is then not even called. */
    public Sequence ifLinked(LinkField link, Step step) {
        return then(new IfLinked(link, step));
    }

    /** Goes through the body for each bit that is set in a mask, from the lowest. Such loops do not nest. */
    public Sequence each(ToIntFunction<DbRecord> mask, Turn... body) {
        int length = body.length + 1;
        Sequence loop = then(new Branch(record -> record.processor.beginLoop(mask.applyAsInt(record)), length));
        for (Turn step : body) {
            loop = loop.then(record -> step.run(record, record.processor.turn()));
        }
        return loop.then(record -> record.processor.endTurn(length));
    }

    private record IfLinked(LinkField link, Step step) implements Step {
        @Override
        public void run(DbRecord record) {
            if (!link.isEmpty(record)) {
                step.run(record);
            }
        }
    }

    private record Branch(Predicate<DbRecord> condition, int length) implements Step {
        @Override
        public void run(DbRecord record) {
            if (!condition.test(record)) {
                record.processor.skip(length);
            }
        }
    }

    List<Step> steps() {
        return steps;
    }
}
