package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Description;
import io.kicker.network.Network;
import io.kicker.network.internal.ServerResources;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.netty.buffer.Unpooled;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sessions that compete for one server's memory. */
class SharedMemoryTest {
    private final Pvs pvs = new Pvs();
    private final FakePv scalar = pvs.add("x", FakePv.of(1.5));
    private final Network network = Network.local(Map.of(
            "EPICS_KICKER_MAX_BUFFERED_BYTES", "1M",
            "EPICS_KICKER_MAX_STATE_BYTES", "1M",
            "EPICS_KICKER_MAX_UNFINISHED_BYTES", "2K"));
    private final ServerResources resources = ServerResources.of(network.settings());

    @AfterEach
    void allIsGivenBack() {
        assertThat(resources.budget().usedBytes()).isZero();
        assertThat(resources.quota().usedBytes()).isZero();
    }

    private Conversation connect() {
        return new Conversation(pvs, network, resources).validate();
    }

    @Test
    void aLargeGetWaitsForMemory() {
        pvs.add(
                "wave",
                new FakePv(
                        Description.array(ScalarType.DOUBLE, 50_000, "waveform"), Array.ofDoubles(new double[50_000])));
        try (var reader = connect()) {
            reader.open("wave");
            reader.init(PvaCommand.GET, "");
            try (var hog = connect()) {
                hog.socket.writeInbound(Unpooled.buffer()
                        .writeInt(0xca02_0000 | PvaCommand.PUT)
                        .writeIntLE(4 << 20)
                        .writeZero(2 << 20));
                reader.request(PvaCommand.GET, 0);
                assertThat(reader.isQuiet()).isTrue();
            }
            assertThat(reader.reply(PvaCommand.GET, 0).remaining()).isGreaterThan(400_000);
        }
    }

    @Test
    void aGreedyClientIsRefusedAndAModestOneStillFindsRoom() {
        try (var greedy = connect();
                var modest = connect()) {
            PvaStatus last = PvaStatus.OK;
            for (int i = 0; i < 5000 && last.succeeded(); i++) {
                last = greedy.open("x");
            }
            assertThat(last.message()).contains("EPICS_KICKER_MAX_STATE_BYTES");
            assertThat(modest.open("x")).isEqualTo(PvaStatus.OK);
            assertThat(modest.init(PvaCommand.MONITOR, "")).isEqualTo(PvaStatus.OK);
        }
    }

    @Test
    void aClientWithTooMuchUnfinishedIsNotReadFromUntilSomeHasFinished() {
        var work = new CompletableFuture<Void>();
        scalar.completion = work;
        try (var client = connect()) {
            client.open("x");
            client.init(PvaCommand.PROCESS, "");
            for (int i = 0; i < 100; i++) {
                client.request(PvaCommand.PROCESS, 0);
                client.send(
                        PvaCommand.CANCEL_REQUEST,
                        out -> out.writeInt(client.channelId()).writeInt(Conversation.REQUEST_ID));
            }
            assertThat((double) scalar.value()).isLessThan(15);
            assertThat(client.socket.config().isAutoRead()).isFalse();
            work.complete(null);
            client.socket.runPendingTasks();
            assertThat(scalar.value()).isEqualTo(101.5);
        }
    }
}
