package io.kicker.ioc.internal.autosave;

import java.time.Duration;

/** When a set is saved, besides on request. */
public sealed interface Occasion {
    /** When a value has changed, as often as {@link WriteRate} allows, and at shutdown. */
    record Change(Duration period) implements Occasion {}

    /** At a fixed rate if a value has changed, and at shutdown. */
    record Period(Duration length) implements Occasion {}

    /** Whenever a PV posts an update. */
    record Trigger(String pv) implements Occasion {}

    /** Never. */
    record Manual() implements Occasion {}
}
