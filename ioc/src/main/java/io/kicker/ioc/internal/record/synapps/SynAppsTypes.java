package io.kicker.ioc.internal.record.synapps;

import io.kicker.ioc.internal.record.database.Database;

/** Offers the record types of this package to a database. */
public final class SynAppsTypes {
    private SynAppsTypes() {}

    /**
     * Adds the types, before any file is loaded.
     *
     * @param lenient whether a file may give a faulty expression, as it may in an IOC with the real modules
     */
    public static void addTo(Database database, boolean lenient) {
        database.addType("busy", Busy::new);
        database.addType("scalcout", () -> new StringCalcOut(lenient));
        database.addType("sseq", StringSequencer::new);
        database.addType("swait", () -> new Wait(lenient));
        database.addType("transform", () -> new Transform(lenient));
    }
}
