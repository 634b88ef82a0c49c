package io.kicker.ioc.service;

import java.io.Closeable;
import java.io.IOException;

/** A plug-in that adds channels, records or HTTP routes to an IOC. It is found by {@link java.util.ServiceLoader}. */
public interface Service {
    /** The name under which users switch it on, such as {@code gather}. */
    String name();

    /** Loads the service's own records, if it has any. The IOC's files come after them, and so may change their fields, or replace one by a record of another type. */
    default void load(LoadContext context) {}

    /**
     * Starts the service in one IOC, after its records are initialised and before it answers clients. This may block.
     *
     * @return what to close when the IOC stops
     * @throws IllegalArgumentException if an option is unknown or wrong
     */
    Closeable start(ServiceContext context) throws IOException;
}
