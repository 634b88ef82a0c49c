package io.kicker.services.gather.internal;

import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.ioc.time.Clock;
import java.util.concurrent.Executor;

/**
 * What all the gathers of one IOC share.
 *
 * @param local all the IOC's channels
 * @param feeds the one thread that makes monitors' updates
 */
record Surroundings(Policy policy, Source local, Client client, Clock clock, Executor feeds) {}
