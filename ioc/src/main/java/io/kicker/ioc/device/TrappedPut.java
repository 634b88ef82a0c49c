package io.kicker.ioc.device;

import io.kicker.channel.Caller;
import io.kicker.channel.Sample;

/**
 * A put that a rule with TRAPWRITE allowed. A menu's value is its label, a state's its index, and that of a structure
 * without a plain {@code value} is text.
 *
 * @param pv the name that the client used
 * @param field the same for all names of one field
 * @param after what a record's field then held, which may be limited or unchanged; for any other PV, what was sent
 */
public record TrappedPut(Caller caller, String pv, String field, long epochNanos, Sample before, Sample after) {}
