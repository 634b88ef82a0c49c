package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static io.kicker.client.Failures.assertFutureFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.channel.Protocol;
import io.kicker.client.ClientException.Reason;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.Guid;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.kicker.pva.shared.PvaStatus;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** pvAccess servers that are slow to greet, behind a mapped port, or broken. */
class OddPvaServersTest {
    @RegisterExtension
    final Site site = new Site();

    private final Impostor server;

    OddPvaServersTest() throws IOException {
        server = new Impostor();
    }

    @AfterEach
    void close() throws IOException {
        server.close();
    }

    private Network asNameServer() {
        return Network.isolated().with("EPICS_PVA_NAME_SERVERS", server.entry());
    }

    /** Answers the question about its own port, and then the first search. */
    private void claim(int ownPort, int portOfPv) throws IOException {
        server.accept();
        server.greetPva();
        assertThat(PvaSearch.read(server.awaitPva(PvaCommand.SEARCH)).has(PvaSearch.MUST_REPLY))
                .isTrue();
        answer(ownPort, List.of());
        answer(
                portOfPv,
                List.of(PvaSearch.read(server.awaitPva(PvaCommand.SEARCH))
                        .names()
                        .get(0)
                        .id()));
    }

    private void answer(int port, List<Integer> ids) throws IOException {
        var address = new InetSocketAddress(Addresses.WILDCARD, port);
        server.send(Impostor.pva(
                new PvaSearchResponse(Guid.random(), 0, address, PvaSearch.TCP, !ids.isEmpty(), ids)::write));
    }

    @Test
    void aNameServerThatGivesItsOwnPortIsKeptOnTheSameConnection() throws IOException {
        site.client(asNameServer()).pv("pva://x");
        claim(site.server.pvaPort(), site.server.pvaPort());
        assertThat(server.awaitPva(PvaCommand.CREATE_CHANNEL).readShort()).isOne();
    }

    @Test
    void aNameServerMayPointToAnotherPortOfItsHost() throws IOException {
        site.add("x", 7);
        var value = site.client(asNameServer()).getAsync("pva://x", Options.DEFAULT);
        claim(server.address().getPort(), site.server.pvaPort());
        assertThat(value.join().asInt()).isEqualTo(7);
    }

    @Test
    void aBareNameFallsBackToChannelAccessIfPvAccessAnswersAndThenFails() throws IOException {
        Pv pv = site.client(asNameServer().with("EPICS_CA_NAME_SERVERS", "127.0.0.1:" + site.server.caPort()))
                .pv("x");
        claim(0, 0);
        int id = awaitCreation();
        site.add("x", 7);
        var refusing = CompletableFuture.runAsync(() -> claimAndRefuseForEver(id));
        assertThat(pv.info().connection().protocol()).isEqualTo(Protocol.CA);
        server.close();
        refusing.join();
    }

    private int awaitCreation() throws IOException {
        var request = server.awaitPva(PvaCommand.CREATE_CHANNEL);
        request.readShort();
        return request.readInt();
    }

    private void claimAndRefuseForEver(int first) {
        try {
            for (int id = first; true; id = awaitCreation()) {
                int refused = id;
                server.send(Impostor.pva(out -> out.begin(PvaCommand.CREATE_CHANNEL)
                        .writeInt(refused)
                        .writeInt(-1)
                        .writeStatus(PvaStatus.error("no"))
                        .end()));
                answer(
                        0,
                        List.of(PvaSearch.read(server.awaitPva(PvaCommand.SEARCH))
                                .names()
                                .get(0)
                                .id()));
            }
        } catch (IOException closedByTheTest) {
            // That is how it ends.
        }
    }

    @Test
    void aServerThatIsSlowToGreetIsGivenUpOnButNotHungUpOn() throws IOException {
        Client client = site.client(site.network.with("EPICS_PVA_CONN_TMO", "1"));
        assertFails(Reason.NOT_CONNECTED, () -> client.list(server.address())).contains("did not let the client in");
        server.accept();
        server.greetPva();
        server.awaitEnd();
    }

    @Test
    void aHeaderThatAnnouncesGigabytesEndsTheConnectionAndNamesTheLimit() throws IOException {
        var listing = CompletableFuture.supplyAsync(() -> site.client.list(server.address()));
        server.accept();
        server.send(Unpooled.buffer().writeInt(0xca02c00a).writeInt(Integer.MAX_VALUE));
        assertFutureFails(Reason.NOT_CONNECTED, listing).contains("EPICS_KICKER_MAX_MESSAGE_BYTES");
    }

    @Test
    void aServerThatAsksAndNeverReadsIsDropped() throws IOException {
        Client client = site.client(
                site.network.with("EPICS_KICKER_MAX_BUFFERED_BYTES", "64K").with("EPICS_PVA_CONN_TMO", "300"));
        var listing = CompletableFuture.supplyAsync(() -> client.list(server.address()));
        server.accept();
        ByteBuf many = Unpooled.buffer();
        for (int i = 0; i < 1000; i++) {
            many.writeBytes(Impostor.pvaChallenge());
        }
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> {
            for (int i = 0; i < 10_000; i++) {
                server.send(many);
            }
        });
        assertFutureFails(Reason.NOT_CONNECTED, listing).contains("does not read");
    }
}
