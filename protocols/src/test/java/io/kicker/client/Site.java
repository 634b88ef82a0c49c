package io.kicker.client;

import io.kicker.channel.Description;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.kicker.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Kicker's server on a private network, which a test can restart or freeze, and clients of it. */
final class Site implements BeforeEachCallback, AfterEachCallback {
    static final Duration PATIENCE = Duration.ofSeconds(30);
    static final Options BRIEFLY = Options.DEFAULT.withTimeout(Duration.ofMillis(150));

    final Network network = Network.isolated();
    final Pvs pvs = new Pvs();
    Server server;
    Client client;

    private final List<Client> clients = new ArrayList<>();
    private final List<Runnable> heldMessages = new ArrayList<>();
    private boolean frozen;

    @Override
    public void beforeEach(ExtensionContext context) {
        start(network);
        client = client(network);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        clients.forEach(Client::close);
        server.close();
    }

    Client client(Network on) {
        clients.add(Client.builder(on).timeout(PATIENCE).user("tester").build());
        return clients.get(clients.size() - 1);
    }

    void start(Network on) {
        Wire wire = (protocol, peer) -> (direction, message, release) -> pass(release);
        try {
            server = Server.builder(pvs).network(on).wire(wire).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void pass(Runnable release) {
        if (frozen) {
            heldMessages.add(release);
        } else {
            release.run();
        }
    }

    /** No message passes over TCP, though the connections stay open. */
    synchronized void freeze() {
        frozen = true;
    }

    synchronized int messagesHeld() {
        return heldMessages.size();
    }

    synchronized void thaw() {
        frozen = false;
        heldMessages.forEach(Runnable::run);
        heldMessages.clear();
    }

    FakePv add(String name, double value) {
        return add(name, Description.scalar(ScalarType.DOUBLE, "ao"), value);
    }

    FakePv add(String name, Description description, Object value) {
        var pv = new FakePv(description, value);
        pv.current.setTime(FakePv.TIME, 0); // Channel Access has no user tag
        return pvs.add(name, pv);
    }

    static Metadata metadata(String units, String... choices) {
        var range = new Metadata.Range(-5, 5);
        return Metadata.builder()
                .units(units)
                .precision(3)
                .display(range)
                .control(range)
                .choices(List.of(choices))
                .build();
    }
}
