package io.kicker.ioc.scenario;

import io.kicker.channel.Protocol;
import java.time.Duration;

/** An IOC that serves a scenario's database on private ports. */
interface ScenarioIoc extends AutoCloseable {
    int port(Protocol protocol);

    /** Lets time pass, and with it the work that has been set off so far. */
    void pass(Duration time) throws InterruptedException;

    @Override
    void close();
}
