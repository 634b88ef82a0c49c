package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.http.HttpOptions;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console through TLS, and with clients that are not Kicker's. */
abstract class ConnectionCases extends ConsoleCases {
    private static final String DATABASE = "record(ai, level) { field(VAL, 3) } record(ai, flow) {}";

    private final List<Process> clients = new ArrayList<>();

    ConnectionCases(Browser browser) {
        super(browser);
    }

    @AfterEach
    void stopTheClients() {
        clients.forEach(Process::destroyForcibly);
    }

    @Test
    void listsAndLiveValuesComeThroughTls(@TempDir Path folder) throws Exception {
        String command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=ioc"
                + " -keyout key.pem -out chain.pem";
        Process openssl = new ProcessBuilder(command.split(" "))
                .directory(folder.toFile())
                .start();
        assertThat(openssl.waitFor()).isZero();
        var secure = HttpOptions.at("0").withCertificate(folder.resolve("chain.pem"), folder.resolve("key.pem"));
        start(DATABASE, builder -> builder.http(secure));
        open("records?q=level");
        assertThat(browser.address()).startsWith("https://");
        browser.awaitTexts("#table .value", "3");
        put("level", 4);
        browser.awaitTexts("#table .value", "4");
    }

    @Test
    void basesClientsAreListedWithTheirChannels() throws IOException {
        start(DATABASE);
        startClient("camonitor", "level");
        startClient("pvmonitor", "flow");
        open("clients");
        String user = System.getProperty("user.name");
        browser.awaitTexts("#table td:nth-child(2)", via -> assertThat(via).containsExactlyInAnyOrder("CA", "PVA"));
        browser.awaitTexts("#table td.user", user, user);
        browser.search("PVA");
        browser.awaitTexts("#table td:nth-child(2)", "PVA");
        browser.click(NAMES);
        browser.awaitTexts("#client button.name", "flow");
        browser.awaitTexts("#client p", about -> assertThat(about.get(0)).endsWith("1 channel, 1 monitor"));
        stopTheClients();
        browser.awaitTexts("#client p", "This client has gone.");
    }

    private void startClient(String... command) throws IOException {
        var builder =
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        builder.environment().putAll(ioc.environment());
        clients.add(builder.start());
    }
}
