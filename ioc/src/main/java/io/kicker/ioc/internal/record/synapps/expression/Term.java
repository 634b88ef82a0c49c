package io.kicker.ioc.internal.record.synapps.expression;

/** A compiled part of an expression. One that has no result, such as a division by zero, throws {@link ArithmeticException}. */
@FunctionalInterface
interface Term {
    /** The most turns of all the UNTIL loops in one evaluation. */
    int MOST_TURNS = 1000;

    CalcValue evaluate(Run run);

    /** One evaluation. */
    final class Run {
        final Variables variables;
        int turns;

        Run(Variables variables) {
            this.variables = variables;
        }
    }

    /** A number or a string of the record, which can be assigned. */
    record Variable(Term index, boolean isText) implements Term {
        @Override
        public CalcValue evaluate(Run run) {
            return isText
                    ? CalcValue.of(run.variables.text(indexIn(run)))
                    : CalcValue.of(run.variables.number(indexIn(run)));
        }

        Term assigning(Term source) {
            return run -> {
                int at = indexIn(run);
                CalcValue value = source.evaluate(run);
                if (isText) {
                    run.variables.setText(at, value.text());
                } else {
                    run.variables.setNumber(at, value.number());
                }
                return value;
            };
        }

        private int indexIn(Run run) {
            return (int) Math.floor(index.evaluate(run).number() + 0.5);
        }
    }
}
