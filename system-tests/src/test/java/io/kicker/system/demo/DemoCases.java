package io.kicker.system.demo;

import static io.kicker.system.demo.Browser.eventually;
import static io.kicker.system.demo.ConsoleCases.MARKUP;
import static io.kicker.system.demo.ConsoleCases.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.kicker.client.Client;
import io.kicker.system.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The demo's console. */
abstract class DemoCases {
    private static Demo demo;

    private final Browser browser;

    DemoCases(Browser browser) {
        this.browser = browser;
    }

    @BeforeAll
    static void start() throws IOException {
        demo = new Demo("--http", "0");
    }

    @AfterAll
    static void stop() throws IOException {
        demo.close();
    }

    @AfterEach
    void thePageHadNoErrors() {
        browser.leave();
        assertThat(browser.complaints()).isEmpty();
    }

    private void open(String fragment) {
        browser.open(demo.link().resolve("/#" + fragment));
    }

    private void awaitLine(int card, int columns) {
        eventually(() -> assertThat(new Canvas(browser, card).lineColumns()).hasSizeGreaterThan(columns));
    }

    @Test
    void theDemosLinkPlotsTheOrbitAndATrendAndAKickRaisesAlarms() throws IOException {
        browser.open(demo.link());
        browser.awaitTexts("#cards h2", "SR:Orbit:X", "SR:DCCT:Current");
        browser.awaitTexts("#cards .value", values -> assertThat(values.get(0)).isEqualTo("180 elements"));
        List<String> before = browser.texts("#cards .value");
        browser.awaitTexts("#cards .value", values -> assertThat(values).isNotEqualTo(before));
        demo.type("dbpf SR:C01:HCOR1:SP 0.5");
        awaitLine(0, 300);
        awaitLine(1, 160);
        browser.awaitTexts("#table .badge", badges -> assertThat(badges).contains("MINOR LOW"));
        browser.photograph("light");
        browser.click("#theme");
        browser.click("nav [data-view=alarms]");
        browser.awaitTexts(
                "#table .badge", badges -> assertThat(badges).isNotEmpty().doesNotContain(""));
        browser.photograph("dark");
        browser.click("#theme");
        demo.type("dbpf SR:C01:HCOR1:SP 0");
        browser.awaitTexts(NAMES, names -> assertThat(names).noneMatch(name -> name.contains("BPM")));
    }

    @Test
    void aGatherIsPlottedAndItsZoomOutlastsUpdates() {
        String[] create = {
            "gather", "create", "--network", "local", "-w", "60", "bpms", "--query", "elemType=BPM elemField=x"
        };
        assertThat(Run.kicker(demo.network.environment(), "", create).status()).isZero();
        open("records?q=bpms&pv=bpms");
        awaitLine(0, 300);
        assertThat(indexNearTheLeft()).isLessThan(45);
        browser.point(".u-over", 50);
        browser.dragBy(100);
        List<String> stamp = browser.texts(".stamp");
        browser.awaitTexts(".stamp", texts -> assertThat(texts).isNotEqualTo(stamp));
        assertThat(indexNearTheLeft()).isGreaterThan(90);
        browser.awaitTexts(".hint", "Double-click to zoom out");
        browser.doubleClick();
        eventually(() -> assertThat(indexNearTheLeft()).isLessThan(45));
    }

    private int indexNearTheLeft() {
        browser.point(".u-over", -140);
        browser.point(".u-over", -150);
        return Integer.parseInt(browser.texts(".pointed").get(0).replaceFirst("\\[(\\d+)].*", "$1"));
    }

    @Test
    void theKeyboardAloneFindsAndOpensAPvAndTheAddressKeepsIt() {
        open("records");
        browser.awaitTexts("#range", "1 to 100");
        browser.press("tune");
        browser.awaitTexts(NAMES, "SR:Tune:X", "SR:Tune:Y");
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        browser.awaitTexts("#cards h2", "SR:Tune:Y");
        assertThat(browser.address()).endsWith("#records?q=tune&pv=SR:Tune:Y");
        browser.press("/");
        assertThat(browser.focused().getDomAttribute("id")).isEqualTo("search");
        browser.back();
        browser.awaitTexts("#cards h2");
    }

    @Test
    void theFinderIsSearchedAndItsErrorsAreShown() {
        open("finder?q=elemType=BPM+elemField=y+cell=C02+~sort=-sEnd&pv=SR:Lattice&pv=SR:IOC:HEALTH&pv=nothing");
        browser.awaitTexts(NAMES, names -> assertThat(names).hasSize(6).startsWith("SR:C02:BPM6:Y"));
        browser.awaitTexts(".properties", texts -> assertThat(texts).allMatch(text -> text.startsWith("sEnd=")));
        browser.awaitTexts("#table .units", units -> assertThat(units).containsOnly(" mm"));
        browser.awaitTexts("#cards th", labels -> assertThat(labels).contains("betaX"));
        browser.photograph("finder");
        open("finder?q=~nonsense=1");
        browser.awaitTexts("#note", notes -> assertThat(notes.get(0)).contains("~nonsense"));
        assertThat(browser.complaints()).singleElement().asString().contains("400");
    }

    @Test
    void clientsAreListedWithWhatTheyAskForAndTextStaysText() {
        try (Client client =
                Client.builder(demo.network).user(MARKUP).timeout(Demo.PATIENCE).build()) {
            client.put("ca://SR:DCCT:Lifetime.DESC", MARKUP);
            var monitor = client.monitor("ca://SR:C01:BPM1:X", update -> {});
            open("clients?pv=SR:DCCT:Lifetime");
            browser.awaitTexts("#table td", cells -> assertThat(cells).contains("CA", MARKUP));
            browser.click(NAMES);
            browser.awaitTexts("#client button.name", names -> assertThat(names).contains("SR:C01:BPM1:X"));
            browser.click(".fields summary");
            browser.awaitTexts("#cards td", cells -> assertThat(cells).containsSequence("DESC", MARKUP));
            browser.awaitTexts(
                    "#table td:nth-child(7)", rates -> assertThat(rates.get(0)).matches("[1-9].*"));
            browser.awaitTexts("main img");
            browser.photograph("clients");
            monitor.close();
        }
        browser.awaitTexts("#client p", "This client has gone.");
    }

    @Test
    void anotherSitesPageCannotReadTheConsole() throws IOException {
        var site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.close();
        });
        site.start();
        String attempt = """
                const socket = new WebSocket(`ws://${arguments[0]}/console/live`);
                return Promise.all([
                  fetch(`http://${arguments[0]}/console/api/records`).then(() => 'read', () => 'refused'),
                  new Promise((tell) => { socket.onopen = () => tell('read'); socket.onerror = () => tell('refused'); }),
                ]);
                """;
        try {
            open("records");
            assertThat(browser.run(attempt, demo.link().getAuthority())).isEqualTo(List.of("read", "read"));
            browser.open(URI.create("http://127.0.0.1:" + site.getAddress().getPort() + "/"));
            assertThat(browser.run(attempt, demo.link().getAuthority())).isEqualTo(List.of("refused", "refused"));
            assertThat(browser.complaints()).anyMatch(complaint -> complaint.contains("403"));
        } finally {
            site.stop(0);
        }
    }

    @Test
    void thePageOutlivesARestartOfTheIoc() throws IOException {
        open("records?q=Lifetime&pv=SR:DCCT:Lifetime");
        demo.type("dbpf SR:DCCT:Lifetime 9000");
        browser.awaitTexts(".card > p > .value", "9000");
        demo.close();
        browser.awaitTexts("body.offline #connection", "Reconnecting");
        demo = new Demo("--http", String.valueOf(demo.link().getPort()));
        browser.awaitTexts("#connection", "Live");
        browser.awaitTexts(":is(td, p) > .value", "10800", "10800");
        assertThat(browser.complaints())
                .allMatch(complaint -> complaint.contains("net::ERR_") || complaint.contains("WebSocket"));
    }
}
