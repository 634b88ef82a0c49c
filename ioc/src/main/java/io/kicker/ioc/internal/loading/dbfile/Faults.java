package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.Fault.Level;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Throws or collects faults, and adds to each the chain of files that included its file. */
public final class Faults {
    private final boolean carriesOn;
    private final Consumer<Fault> listener;
    private final Deque<Location> loadedFrom = new ArrayDeque<>();

    private boolean tolerant;
    private int tolerated;

    private Faults(boolean carriesOn, Consumer<Fault> listener) {
        this.carriesOn = carriesOn;
        this.listener = listener;
    }

    /** The first error is thrown as a {@link LoadException}. */
    public static Faults stoppingAtFirst(Consumer<Fault> warnings) {
        return new Faults(false, warnings);
    }

    /** Every fault goes to the listener, and reading carries on. An undefined macro always counts as an error. */
    public static Faults carryingOn(Consumer<Fault> listener) {
        return new Faults(true, listener);
    }

    public boolean carriesOn() {
        return carriesOn;
    }

    /** While it is on, errors go to the listener as warnings do, and what is faulty is left out of the IOC. */
    public void tolerate(boolean on) {
        tolerant = on;
    }

    /** The errors that have been tolerated so far. */
    int tolerated() {
        return tolerated;
    }

    /** Reports an error, and returns only if reading is to carry on. */
    public void error(Location location, String cause) {
        var fault = new Fault(Level.ERROR, location, cause, List.copyOf(loadedFrom));
        if (!carriesOn) {
            if (!tolerant) {
                throw new LoadException(fault);
            }
            tolerated++;
        }
        listener.accept(fault);
    }

    public void warning(Location location, String cause) {
        listener.accept(new Fault(Level.WARNING, location, cause, List.copyOf(loadedFrom)));
    }

    /** Runs a nested load, whose faults also name the place that started it. */
    public void within(Location location, Runnable work) {
        loadedFrom.push(location);
        try {
            work.run();
        } finally {
            loadedFrom.pop();
        }
    }
}
