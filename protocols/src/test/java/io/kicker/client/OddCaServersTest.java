package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static io.kicker.client.Recorder.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.client.ClientException.Reason;
import io.kicker.network.Network;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Channel Access name servers that are old, behind a mapped port, or broken. */
class OddCaServersTest {
    private final Impostor server;
    private Client client;

    OddCaServersTest() throws IOException {
        server = new Impostor();
    }

    @AfterEach
    void close() throws IOException {
        client.close();
        server.close();
    }

    private Pv greet(int version, String silence) throws IOException {
        client = Client.on(
                Network.isolated().with("EPICS_CA_NAME_SERVERS", server.entry()).with("EPICS_CA_CONN_TMO", silence));
        Pv pv = client.pv("ca://x");
        server.accept();
        server.sendCa(CaCommand.VERSION, 0, 0, version, 0, 0);
        return pv;
    }

    /** Gives a port that is not the one which the client came to. */
    private void claimAndAwaitCreation() throws IOException {
        int id = server.awaitCa(CaCommand.SEARCH).parameter2();
        server.sendCa(CaCommand.SEARCH, 0, unusedPort(), 0, CaCommand.SENDERS_ADDRESS, id);
        server.awaitCa(CaCommand.CREATE_CHAN);
    }

    private static int unusedPort() {
        return Integer.parseInt(Network.isolated().variables().get("EPICS_CA_SERVER_PORT"));
    }

    @Test
    void aChannelThatALiveServerNeverOpensIsSearchedForAgain() throws IOException {
        greet(13, "1");
        claimAndAwaitCreation();
        // Searches that were on their way may come first, but not after an echo.
        server.awaitCa(CaCommand.ECHO);
        do {
            server.sendCa(CaCommand.ECHO, 0, 0, 0, 0, 0);
        } while (server.nextCa().command() != CaCommand.SEARCH);
    }

    @Test
    void aHeaderThatAnnouncesGigabytesEndsTheConnectionAndNamesTheLimit() throws IOException {
        Pv pv = greet(13, "300");
        claimAndAwaitCreation();
        server.sendCa(CaCommand.READ_NOTIFY, Integer.MAX_VALUE - 7, 6, 1, 1, 1);
        server.awaitEnd();
        until(() -> assertFails(Reason.NOT_CONNECTED, () -> pv.get(Options.DEFAULT.withConnectedOnly()))
                .actual()
                .contains("EPICS_KICKER_MAX_MESSAGE_BYTES"));
    }

    @Test
    void aServerFromBeforeSearchesOverTcpIsSentNone() throws IOException {
        greet(11, "3");
        for (CaHeader next = server.nextCa(); next.command() != CaCommand.ECHO; next = server.nextCa()) {
            assertThat(next.command()).isNotEqualTo(CaCommand.SEARCH);
        }
    }
}
