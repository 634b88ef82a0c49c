package io.kicker.services.gather.internal;

import io.kicker.pvdata.Request;

/**
 * What one get of a gather asks for.
 *
 * @param next how many new readings to wait for and average; 0 for the present ones
 * @param timeout the nanoseconds to wait for each of those
 */
record GetOptions(boolean fresh, boolean aligned, int next, long timeout) {
    private static final int MOST_READINGS = 100_000;

    /** Less than stock clients wait, so that they learn which members are silent. */
    private static final double USUAL_SECONDS = 3;

    /** @throws IllegalArgumentException if an option is wrong */
    static GetOptions of(Request request, GatherDefinition gather) {
        var given = new GatherArguments(request.options());
        double next = given.number("next", 0);
        if (!(next >= 0 && next <= MOST_READINGS) || next != Math.rint(next)) {
            throw new IllegalArgumentException(
                    "next must be a whole number up to " + MOST_READINGS + ", not " + given.text("next", ""));
        } else if (next > 1 && gather.mixed()) {
            throw new IllegalArgumentException("only a gather of type=double has a mean; ask for next=1");
        }
        double timeout = given.number("timeout", USUAL_SECONDS);
        GatherDefinition.requireWithin("timeout", timeout, 0.001, 3600);
        return new GetOptions(
                request.flag("fresh", gather.fresh()),
                gather.isAligned() && request.flag("align", true),
                (int) next,
                (long) (timeout * 1e9));
    }
}
