package io.kicker.ioc.internal.record.link;

import io.kicker.pvdata.Request;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** The way to one PV, which tells its {@link LinkTarget} what it hears. Its methods are called under no record's lock. */
interface PvRoute extends AutoCloseable {
    /** Writes values, given by the paths of their fields. A plain PV has only one, named "value". */
    CompletionStage<?> put(Map<String, Object> values, Request request);

    CompletionStage<?> process();

    /** This alone may be asked under a lock. */
    boolean canWrite();

    @Override
    void close();
}
