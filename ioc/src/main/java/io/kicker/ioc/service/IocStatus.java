package io.kicker.ioc.service;

import io.kicker.channel.Protocol;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import io.kicker.pvdata.Alarm;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How an IOC is doing. Nothing here waits for a record's lock or a network thread, so it answers while the IOC is
 * stuck. Access rules do not apply to it. Only Kicker implements this, and may add methods.
 */
public interface IocStatus {
    /** Kicker's version. */
    String version();

    /** The time of {@code iocInit}. */
    Instant started();

    Duration uptime();

    /** Each health check by name, with its problem if it has one. */
    Map<String, Optional<String>> health();

    /** Periodic scans that outlasted their period. */
    long scanOverruns();

    /** Lines of output that were left out, because their reader was too slow. */
    long droppedLines();

    /** Writes through links that their target refused. */
    long refusedLinkWrites();

    /** Writes through links that were dropped because their target was lost or behind. */
    long droppedLinkWrites();

    /** Values from devices that were dropped because too many waited for their record. */
    long droppedInterrupts();

    /** The clients that are connected over a protocol, oldest first. */
    List<ConnectedClient> clients(Protocol protocol);

    /** The sum over a protocol's clients, with those that have gone. */
    ClientActivity activity(Protocol protocol);

    /** How many records the databases had at {@code iocInit}. */
    int recordCount();

    /** The records that are in alarm, by name: those of databases in the order of their loading, then structured ones. */
    Map<String, Alarm> alarms();

    /** The names of a database record's fields; empty if there is no such record. */
    List<String> fields(String record);

    /** A database record's DESC; empty if there is no such record. */
    String description(String record);
}
