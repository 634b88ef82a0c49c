package io.kicker.ioc.internal.record.overlay;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.time.Clock;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The value that a rule gives at each moment. Any thread may use it, under any lock. */
final class Signal {
    private final Rule rule;
    private final Clock clock;
    private final double[] arguments = new double[Expression.ARGUMENTS];
    private final Sample copied = new Sample();

    /** Seeded, so that a test sees the same noise in each run. */
    private final SplittableRandom random;

    /** Null until the signal has begun, and if it only copies. */
    private @Nullable Lag lag;

    Signal(Rule rule, Clock clock) {
        this.rule = rule;
        this.clock = clock;
        random = new SplittableRandom(rule.name().hashCode());
    }

    /** Takes a new value of one of the rule's sources. */
    synchronized void update(int source, Sample value) {
        Expression expression = rule.expression();
        if (expression == null) {
            copied.copyFrom(value);
            return;
        }
        arguments[source] = Conversions.toDouble(value);
        if (lag != null) {
            long now = clock.nanoTime();
            lag = lag.towards(expression.evaluate(arguments.clone(), lag.at(now)), now);
        }
    }

    /**
     * Begins, once each source has given a value.
     *
     * @param defined whether all those values mean something. If not, a first value stays until the next update
     */
    synchronized void begin(boolean defined) {
        Expression expression = rule.expression();
        Sample first = rule.first();
        if (expression != null) {
            double from = first == null ? 0 : Conversions.toDouble(first);
            double goal = first == null || defined ? expression.evaluate(arguments.clone(), from) : from;
            lag = new Lag(first == null ? goal : from, goal, clock.nanoTime(), rule.lag());
        } else if (first != null && !defined) {
            copied.copyFrom(first);
        }
    }

    /** Whether time alone will change the value. */
    synchronized boolean varies() {
        return rule.noise() > 0 || (lag != null && !lag.isOver(clock.nanoTime()));
    }

    synchronized Sample read() {
        if (lag == null) {
            return new Sample().copyFrom(copied);
        }
        double value = lag.at(clock.nanoTime()) + rule.noise() * random.nextGaussian();
        return new Sample().setDouble(rule.target().type().isFloating() ? value : Math.rint(value));
    }
}
