package io.kicker.text;

import java.util.Collection;
import java.util.Locale;

/** Finds what a misspelt name was likely meant to be. */
public final class Spelling {
    private static final int LONGEST = 64;

    private Spelling() {}

    /** Words to follow a complaint about a name; none if no known name is near it. */
    public static String hint(String written, Collection<String> known) {
        String folded = written.toUpperCase(Locale.ROOT);
        String nearest = null;
        int least = written.length() > LONGEST ? 0 : 2 + written.length() / 6;
        for (String candidate : known) {
            int distance = least == 0 ? 0 : distance(folded, candidate.toUpperCase(Locale.ROOT));
            if (distance < least) {
                least = distance;
                nearest = candidate;
            }
        }
        return nearest == null ? "" : " (did you mean " + nearest + "?)";
    }

    /** How many letters must be added, dropped, changed, or swapped with a neighbour. */
    private static int distance(String from, String to) {
        var edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int change = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
