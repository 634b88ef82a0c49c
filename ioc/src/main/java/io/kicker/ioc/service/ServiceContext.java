package io.kicker.ioc.service;

import io.kicker.channel.Source;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What an IOC offers to a {@link Service}. Only Kicker implements this, and may add methods. */
public interface ServiceContext {
    /** The options that the service was switched on with. One may be given more than once. */
    Map<String, List<String>> options();

    Clock clock();

    /** The IOC's environment variables, with those that its scripts have set. */
    Map<String, String> environment();

    /** The IOC's settings, from which a service reads its own {@link io.kicker.limit.Limit}s. */
    Settings settings();

    /** The IOC's connections to instruments at this moment. Access rules do not apply to them. */
    List<PortView> ports();

    /** The IOC's statistics, health and clients. */
    IocStatus status();

    /** A new instance of each plug-in of a kind, from the class path and the IOC's directories of plug-ins. */
    <T> List<T> plugins(Class<T> kind);

    /** The IOC's network settings, which any client that the service opens must keep to. */
    Network network();

    /**
     * All the IOC's channels, those of its services included. They have the rights of the caller for whom they are
     * opened, so a service opens them for its client, and only its own work is {@link io.kicker.channel.Caller#ofIoc}.
     */
    Source channels();

    /** Whether the IOC is a simulation. A service must then change nothing that the real IOC keeps, such as its files. */
    boolean isSimulation();

    /** Whether the IOC has access rules. That never changes while it runs. */
    boolean hasAccessRules();

    /** The records that the IOC has at this moment. */
    List<RecordInfo> records();

    /** Says what processes a record of the database and what holds it. It takes records' locks, and looks at every link. */
    Optional<RecordExplanation> explain(String name);

    /** A number that changes whenever a record is added or removed. It is cheap to ask for. */
    long recordsRevision();

    /**
     * Has the IOC's health depend on the service. The check is asked often and must not block. It gives what is wrong, if
     * anything is, in a line that anyone may read.
     */
    void addHealthCheck(Supplier<Optional<String>> problem);

    /** Serves more channels. The IOC's access rules apply to them, on top of the rights that they give themselves. */
    void serve(Source source);

    /** Where to add HTTP routes, if the IOC listens for HTTP. */
    Optional<Routes> http();
}
