package io.kicker.bench.internal.result;

/**
 * What this run says of a claim, for one server.
 *
 * @param evidence the figures that the verdict rests on
 */
public record Finding(String claim, String server, Verdict verdict, String evidence) {

    /** A claim is undecided when the confidence interval allows both answers. */
    public enum Verdict {
        HOLDS("holds"),
        CONTRADICTED("does not hold"),
        UNDECIDED("undecided");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /** The claim that a ratio lies between two bounds. {@code of} says what is over what. */
    public static Finding between(double least, double most, String claim, String server, Ratio ratio, String of) {
        Verdict verdict = Verdict.UNDECIDED;
        if (ratio.low() >= least && ratio.high() <= most) {
            verdict = Verdict.HOLDS;
        } else if (ratio.high() < least || ratio.low() > most) {
            verdict = Verdict.CONTRADICTED;
        }
        return new Finding(claim, server, verdict, of + ": " + ratio);
    }
}
