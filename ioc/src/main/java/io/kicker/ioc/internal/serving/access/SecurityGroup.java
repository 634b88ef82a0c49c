package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.serving.access.acf.Acf;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An ASG that is in force, with the present outcome of its rules' CALCs. The {@link VerdictCache}'s lock guards it. */
final class SecurityGroup {
    final List<Acf.Rule> rules;

    private final @Nullable AccessInput[] inputs = new AccessInput[Expression.ARGUMENTS];
    private final double[] values = new double[Expression.ARGUMENTS];
    private final boolean[] holds;
    private int declared;

    SecurityGroup(Acf.Group definition, Function<String, AccessInput> inputTo) {
        rules = definition.rules();
        holds = new boolean[rules.size()];
        definition.inputs().forEach((index, pv) -> {
            inputs[index] = inputTo.apply(pv);
            declared |= 1 << index;
        });
    }

    /** Whether a rule has no CALC, or one that is true. */
    boolean holds(int rule) {
        return holds[rule];
    }

    /** Works out the CALCs, without allocating, and says whether any has changed. */
    boolean calculate() {
        int bad = 0;
        for (int i = 0; i < inputs.length; i++) {
            AccessInput input = inputs[i];
            if (input != null) {
                values[i] = input.value;
                bad |= input.good ? 0 : 1 << i;
            }
        }
        boolean changed = false;
        for (int i = 0; i < holds.length; i++) {
            Expression calc = rules.get(i).calc();
            // Base works a CALC out only when one of its inputs changes, so one that has none is never true.
            boolean now = calc == null
                    || ((calc.inputs() & declared) != 0
                            && (calc.inputs() & bad) == 0
                            && isTrue(calc.evaluate(values, holds[i] ? 1 : 0)));
            changed |= now != holds[i];
            holds[i] = now;
        }
        return changed;
    }

    private static boolean isTrue(double result) {
        return result > 0.99 && result < 1.01;
    }
}
