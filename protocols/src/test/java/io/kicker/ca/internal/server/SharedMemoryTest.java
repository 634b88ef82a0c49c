package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.network.Network;
import io.kicker.network.internal.ServerResources;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Circuits that compete for one server's memory and places. */
class SharedMemoryTest {
    private final PlainPvs source = new PlainPvs();
    private final ServerResources resources = ServerResources.of(
            Network.local(Map.of("EPICS_KICKER_MAX_BUFFERED_BYTES", "1M", "EPICS_KICKER_MAX_STATE_BYTES", "2M"))
                    .settings());

    @AfterEach
    void allIsGivenBack() {
        assertThat(resources.budget().usedBytes()).isZero();
        assertThat(resources.quota().usedBytes()).isZero();
    }

    @Test
    void largeReadsAndUpdatesWaitForMemoryAndKeepTheirOrder() {
        source.trace.current.setArray(Array.ofDoubles(new double[PlainPvs.CAPACITY]));
        try (var reader = new Peer(source, resources);
                var subscriber = new Peer(source, resources)) {
            int trace = reader.connect("trace");
            int volts = reader.connect("volts");
            try (var hog = new Peer(source, resources)) {
                hog.send(out -> {
                    CaHeader.write(out, CaCommand.WRITE, 4 << 20, Peer.DOUBLE.code(), 1, 0, 0);
                    out.writeZero(2 << 20);
                });
                assertThat(reader.read(volts, Peer.DOUBLE, 1).values()).containsExactly(12.5);
                reader.send(CaCommand.READ_NOTIFY, Peer.DOUBLE.code(), 0, trace, 5);
                reader.send(CaCommand.READ_NOTIFY, Peer.DOUBLE.code(), 1, volts, 6);
                subscriber.subscribe(subscriber.connect("trace"), Peer.DOUBLE, 7, Events.VALUE);
                assertThat(reader.replies()).isEmpty();
                assertThat(subscriber.replies()).isEmpty();
            }
            subscriber.socket.runPendingTasks();
            assertThat(reader.replies()).extracting(Peer.Reply::id).containsExactly(5, 6);
            assertThat(subscriber.reply().values()).hasSize(PlainPvs.CAPACITY);
        }
    }

    @Test
    void aClientThatOpensChannelsWithoutEndIsClosed() {
        try (var greedy = new Peer(source, resources)) {
            greedy.send(out -> {
                for (int id = 0; id < 10_000; id++) {
                    CaMessages.writeCreateChannel(out, "volts", id);
                }
            });
            assertThat(greedy.socket.isOpen()).isFalse();
            assertThat(source.volts.closes).isBetween(6000, 6300);
        }
    }

    @Test
    void onlyACircuitThatHasNeverSpokenIsClosedForSilence() {
        try (var mute = new Peer(source, resources);
                var quiet = new Peer(source, resources)) {
            quiet.send(CaMessages::writeVersion);
            for (Peer peer : new Peer[] {mute, quiet}) {
                peer.socket.advanceTimeBy(1, TimeUnit.DAYS);
                peer.socket.runPendingTasks();
            }
            assertThat(mute.socket.isOpen()).isFalse();
            assertThat(quiet.socket.isOpen()).isTrue();
        }
    }
}
