package io.kicker.ioc.service;

import java.util.List;
import java.util.Map;

/** What an IOC offers to a {@link Service} that brings records. Only Kicker implements this, and may add methods. */
public interface LoadContext {
    /** The options that the service was switched on with. One may be given more than once. */
    Map<String, List<String>> options();

    IocStatus status();

    /** Loads a database that is given as text. */
    void loadText(String database, Map<String, String> macros);
}
