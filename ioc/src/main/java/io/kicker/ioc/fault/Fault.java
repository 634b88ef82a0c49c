package io.kicker.ioc.fault;

import java.io.Serializable;
import java.util.List;

/**
 * One thing that is wrong with a database, a substitutions file or a script.
 *
 * @param level whether it stops a load
 * @param location where it is
 * @param cause what is wrong
 * @param loadedFrom the places that included or loaded the file, nearest first
 */
public record Fault(Level level, Location location, String cause, List<Location> loadedFrom) implements Serializable {
    /** How bad a fault is. */
    public enum Level {
        /** The load goes on. */
        WARNING,
        /** The load fails. */
        ERROR
    }

    public Fault {
        loadedFrom = List.copyOf(loadedFrom);
    }

    /** An error in a file that no other file loaded. */
    public static Fault error(Location location, String cause) {
        return new Fault(Level.ERROR, location, cause, List.of());
    }

    @Override
    public String toString() {
        var text = new StringBuilder().append(location).append(level == Level.WARNING ? ": warning: " : ": ");
        text.append(cause);
        for (Location from : loadedFrom) {
            text.append("\n    loaded from ").append(from);
        }
        return text.toString();
    }
}
