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
}
