package io.kicker.services.recsync.internal;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DriverContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Waits for a receiver's announcement, uploads the IOC's records to it, and starts again when it is lost. */
final class RecCaster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RecCaster.class);
    private static final Duration PAUSE_PER_FAILURE = Duration.ofSeconds(5);
    private static final int MOST_FAILURES_COUNTED = 10;

    /** In the order of the states of reccaster.db. */
    private enum State {
        INIT,
        LISTENING,
        CONNECTING,
        UPLOADING,
        DONE
    }

    /** In seconds, as the shell sets them. */
    volatile double timeout = 20;

    volatile double maxHoldoff = 10;

    private final DriverContext ioc;
    private final CastContents contents;
    private final Set<DeviceLink> statusRecords = new CopyOnWriteArraySet<>();
    private volatile State state = State.INIT;
    private volatile String message = "Initializing";
    private @Nullable Thread thread;
    private @Nullable Closeable socket;
    private volatile boolean closed;

    private RecCaster(DriverContext ioc) {
        this.ioc = ioc;
        contents = new CastContents(ioc);
    }

    static RecCaster attachedTo(DriverContext ioc) {
        var caster = new RecCaster(ioc);
        ioc.onClose(caster);
        ioc.onServing(caster::start);
        return caster;
    }

    void addVariables(List<String> names) {
        contents.variables.addAll(names);
        uploadAgain();
    }

    void exclude(List<String> globs) {
        contents.excluded.addAll(globs);
        uploadAgain();
    }

    Device statusDevice(DeviceLink link) {
        statusRecords.add(link);
        boolean showsState = link.recordType().equals("mbbi");
        return new Device() {
            @Override
            @SuppressWarnings("EnumOrdinal")
            public void read(Sample into) {
                into.setValue(showsState ? (Object) state.ordinal() : message);
            }

            @Override
            public boolean neverBlocks() {
                return true;
            }
        };
    }

    private synchronized void start() {
        if (ioc.isSimulation() || ioc.network().isSimulation()) {
            show(State.INIT, "A simulation is not announced");
        } else if (!closed) {
            int port = RecSync.announcementPort(ioc.network().settings());
            thread = new DefaultThreadFactory("kicker-reccaster", true).newThread(() -> run(port));
            thread.start();
        }
    }

    private void run(int port) {
        try {
            for (int failures = 0; !closed; ) {
                try {
                    cast(search(port));
                } catch (IOException e) {
                    failures = state == State.DONE ? 0 : Math.min(failures + 1, MOST_FAILURES_COUNTED);
                    String cause = e instanceof EOFException ? "it closed" : e.getMessage();
                    if (failures == 1 && !closed) {
                        LOG.warn("RecCaster could not announce the records, and tries again: {}", cause);
                    }
                    show(State.LISTENING, (failures == 0 ? "Lost server: " : "Failed: ") + cause);
                    Thread.sleep(PAUSE_PER_FAILURE.multipliedBy(failures).toMillis());
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private Announcement search(int port) throws IOException {
        boolean local = ioc.network().isLocal();
        try (var udp = closedAtStop(new DatagramSocket(null))) {
            // Every IOC of the host listens at this port.
            udp.setReuseAddress(true);
            udp.bind(new InetSocketAddress(local ? InetAddress.getLoopbackAddress() : null, port));
            show(State.LISTENING, "Searching");
            while (true) {
                var packet = new DatagramPacket(new byte[Announcement.BYTES], Announcement.BYTES);
                udp.receive(packet);
                Announcement found = Announcement.decode(packet);
                if (found != null && (!local || found.server().getAddress().isLoopbackAddress())) {
                    return found;
                }
            }
        }
    }

    /** It ends only by throwing, when the connection does. */
    private void cast(Announcement found) throws IOException, InterruptedException {
        show(State.LISTENING, "Found server");
        // All IOCs hear an announcement at once, and should not all answer at once.
        Thread.sleep((long) (ThreadLocalRandom.current().nextDouble() * Math.max(0, maxHoldoff) * 1000));
        InetSocketAddress server = found.server();
        show(State.CONNECTING, "Connecting to: " + server.getAddress().getHostAddress() + ":" + server.getPort());
        try (var tcp = closedAtStop(new Socket())) {
            var connection = new CastConnection(tcp, server, timeout);
            connection.greet(found.key());
            show(State.UPLOADING, "Connected");
            contents.sendTo(connection, server.getAddress());
            show(State.DONE, "Synchronized");
            connection.answerPings();
        }
    }

    private void show(State newState, String newMessage) {
        message = newMessage;
        state = newState;
        statusRecords.forEach(DeviceLink::interrupt);
    }

    private synchronized <T extends Closeable> T closedAtStop(T opened) throws IOException {
        socket = opened;
        if (closed) {
            opened.close();
        }
        return opened;
    }

    private void uploadAgain() {
        if (state == State.UPLOADING || state == State.DONE) {
            closeSocket();
        }
    }

    private synchronized void closeSocket() {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            LOG.debug("RecCaster's socket did not close", e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        closeSocket();
        if (thread != null) {
            thread.interrupt();
        }
    }
}
