package io.kicker.bench.internal.harness;

import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** A benchmark that is run over each protocol. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter
public abstract class ProtocolHarness extends Harness {
    @Param({"CA", "PVA"})
    public Protocol protocol;

    /** Connects to all the PVs with a new client. */
    protected final Batch connect(List<String> names) {
        return connect(newClient(), protocol, names);
    }
}
