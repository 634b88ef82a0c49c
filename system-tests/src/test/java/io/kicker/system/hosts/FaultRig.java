package io.kicker.system.hosts;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Two hosts that find each other by broadcast. On one, Kicker and Base each serve the time of day, so that a stale
 * value gives itself away. On the other are the {@link Consumers} of both.
 */
final class FaultRig implements AutoCloseable {
    private static final long EPICS_EPOCH = 631_152_000;
    private static final double SHARE_LOST = 0.25;

    private final Hosts hosts;
    private final Host source;
    private final Host consumer;
    private final Consumers consumers;
    private List<Program> iocs = List.of();
    private int lastByte = 10;

    enum Fault {
        PARTITION,
        LOSS,
        FROZEN_SERVER,
        NEW_ADDRESS,
        ONLY_LOOPBACK
    }

    /** The consumers start with no network but loopback, where they must find each other. */
    FaultRig(Path folder, String connectionTimeout) throws IOException {
        hosts = new Hosts(folder);
        try {
            hosts.write("source.db", """
                    record(ai, "$(P):now") { field(DTYP, "Soft Timestamp") field(SCAN, ".1 second") }
                    """);
            source = hosts.add("192.0.2." + lastByte);
            consumer = hosts.add().setBoth("CONN_TMO", connectionTimeout);
            startIocs();
            consumers = Consumers.start(hosts, consumer, "kicker:now", "base:now");
            witnesses().await(consumers.local(), Double::isNaN);
            repair(Fault.ONLY_LOOPBACK);
            awaitFreshValues();
        } catch (IOException | RuntimeException | AssertionError e) {
            hosts.close();
            throw e;
        }
    }

    private void startIocs() {
        iocs = List.of(
                source.kicker("ioc", "-S", "-m", "P=kicker", "-d", "source.db").awaitServing(),
                source.start("softIocPVA", "-S", "-m", "P=base", "-d", "source.db")
                        .awaitServing());
    }

    Witnesses witnesses() {
        return consumers.witnesses();
    }

    void cause(Fault fault) {
        witnesses().forgetLosses();
        switch (fault) {
            case PARTITION -> source.cutOff();
            case LOSS -> source.losePackets(SHARE_LOST);
            case FROZEN_SERVER -> iocs.forEach(ioc -> ioc.signal("STOP"));
            case NEW_ADDRESS -> {
                // Cut off first, so that nobody hears the connections close, as when a host loses power.
                source.cutOff();
                iocs.forEach(Program::kill);
                source.setAddresses("192.0.2." + ++lastByte);
            }
            case ONLY_LOOPBACK -> consumer.setAddresses();
        }
    }

    void repair(Fault fault) {
        switch (fault) {
            case PARTITION -> source.rejoin();
            case LOSS -> source.stopLosingPackets();
            case FROZEN_SERVER -> iocs.forEach(ioc -> ioc.signal("CONT"));
            case NEW_ADDRESS -> {
                // The servers' first beacons are lost, so the consumers get no help from them.
                startIocs();
                source.rejoin();
            }
            case ONLY_LOOPBACK -> consumer.setAddresses("192.0.2.2");
        }
    }

    /** Waits until each witness shows a value that was made after this call. */
    void awaitFreshValues() {
        double now = now();
        witnesses().await(value -> value > now);
    }

    /** As {@link #awaitFreshValues}, but they need not all show one at the same moment. */
    void awaitAFreshValueEach() {
        double later = now() + 1;
        witnesses().names().forEach(name -> witnesses().await(List.of(name), value -> value > later));
    }

    private static double now() {
        return System.currentTimeMillis() / 1e3 - EPICS_EPOCH;
    }

    @Override
    public void close() {
        hosts.close();
    }
}
