package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortListener;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import io.kicker.drivers.stream.internal.simulated.StreamInstrument;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Condition;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What the records of one port share: they follow its connection, and those for {@code I/O Intr} hear all its input. */
final class StreamPort implements PortListener {
    final Port port;
    final DriverContext context;
    final StreamLog log;
    final Optional<StreamInstrument> simulated;
    private final List<StreamDevice> devices = new CopyOnWriteArrayList<>();

    // For the port's loop.
    private final List<InputCutter> cutters = new CopyOnWriteArrayList<>();
    private final List<Runnable> awaitingAnswer = new ArrayList<>();
    private boolean hasAnswered;
    private boolean disconnectedByProtocol;

    private StreamPort(Port port, DriverContext context, StreamLog log, Optional<StreamInstrument> simulated) {
        this.simulated = simulated;
        this.port = port;
        this.context = context;
        this.log = log;
    }

    static StreamPort on(Port port, DriverContext context, StreamLog log, Optional<StreamInstrument> simulated) {
        var shared = new StreamPort(port, context, log, simulated);
        port.addListener(shared);
        return shared;
    }

    List<StreamDevice> devices() {
        return devices;
    }

    /** The cutter for protocols that end their input as this one does. */
    InputCutter cutterFor(SystemVariables settings) {
        return cutters.stream()
                .filter(cutter -> cutter.suits(settings))
                .findFirst()
                .orElseGet(() -> {
                    var added = new InputCutter(port, settings);
                    cutters.add(added);
                    return added;
                });
    }

    @Override
    public void input(ByteBuf bytes) {
        for (InputCutter cutter : cutters) {
            cutter.add(bytes);
        }
    }

    /** The {@code disconnect} command is no loss of the instrument, so it sets off no alarm and no {@code @init}. */
    void expectDisconnection() {
        disconnectedByProtocol |= port.isConnected();
    }

    @Override
    public void connectionChanged(boolean connected) {
        cutters.forEach(InputCutter::clear);
        if (disconnectedByProtocol) {
            disconnectedByProtocol = !connected;
        } else if (connected) {
            hasAnswered = false;
            awaitingAnswer.clear();
            devices.forEach(StreamDevice::connected);
        } else {
            var lost = new StreamException(Condition.COMM, port.name() + ": " + port.problem());
            cutters.forEach(cutter -> cutter.fail(lost));
        }
    }

    /** The failure of a record that begins to listen to a port that is known to be down; otherwise null. */
    @Nullable
    StreamException absence() {
        boolean isFirstAttempt =
                port.state() == PortView.State.CONNECTING && port.count(PortView.Counter.FAILED_CONNECTS) == 0;
        return port.isConnected() || isFirstAttempt || port.farEnd().hangsUp()
                ? null
                : new StreamException(Condition.COMM, port.name() + ": " + port.problem());
    }

    void answered() {
        if (!hasAnswered) {
            hasAnswered = true;
            awaitingAnswer.forEach(port::execute);
            awaitingAnswer.clear();
        }
    }

    /**
     * Runs a task at the instrument's first reply on this connection, unless that has come already. Behind a terminal
     * server or on a serial line, that is the only sign of an instrument that was switched on late.
     */
    void onFirstAnswer(Runnable task) {
        if (!hasAnswered && !awaitingAnswer.contains(task)) {
            awaitingAnswer.add(task);
        }
    }
}
