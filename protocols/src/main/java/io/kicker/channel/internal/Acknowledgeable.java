package io.kicker.channel.internal;

import io.kicker.pvdata.Severity;

/** A channel whose alarms an operator can acknowledge, which only Channel Access has words for. */
public interface Acknowledgeable {
    /** The worst severity that nobody has acknowledged (ACKS). */
    Severity unacknowledged();

    /** Whether an alarm that has passed still needs acknowledging (ACKT). */
    boolean transientsNeedAcknowledging();

    /** Acknowledges alarms up to a severity. */
    void acknowledge(Severity severity);

    void setTransientsNeedAcknowledging(boolean needed);
}
