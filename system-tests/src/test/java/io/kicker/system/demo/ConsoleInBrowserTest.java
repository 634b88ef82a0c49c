package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.Keys;

/** Drives the demo's console in Chromium. */
@Tag("peers")
@Timeout(300)
class ConsoleInBrowserTest {
    private static final String MARKUP = "<img src=x onerror=document.title=1>";
    private static final String NAMES = "#table button.name";

    private static Browser browser;
    private static Demo demo;

    @BeforeAll
    static void start() throws IOException {
        demo = new Demo("--http", "0");
        browser = new Browser();
    }

    @AfterAll
    static void stop() throws IOException {
        try {
            if (browser != null) {
                browser.close();
            }
        } finally {
            demo.close();
        }
    }

    @AfterEach
    void thePageHadNoErrors() {
        assertThat(browser.complaints()).isEmpty();
    }

    private static void open(String fragment) {
        browser.open(demo.link().resolve("/#" + fragment));
    }

    /** How many pixels of a card's plot have the line's colour, which is the only blue. */
    private static long linePixels(int card) {
        return (Long) browser.run("""
                const canvas = document.querySelectorAll('#cards .card')[arguments[0]]?.querySelector('canvas');
                if (!canvas?.width) return 0;
                // From a copy, since Chromium complains of a canvas that is read back often.
                const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                copy.drawImage(canvas, 0, 0);
                const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
                return data.filter((red, at) => at % 4 === 0 && data[at + 2] > red + 100).length;
                """, card);
    }

    @Test
    void theDemosLinkPlotsTheOrbitAndATrendAndAKickRaisesAlarms() throws IOException {
        browser.open(demo.link());
        browser.awaitTexts("#cards h2", "SR:Orbit:X", "SR:DCCT:Current");
        browser.awaitTexts("#cards .value", values -> assertThat(values.get(0)).isEqualTo("180 elements"));
        List<String> before = browser.texts("#cards .value");
        browser.awaitTexts("#cards .value", values -> assertThat(values).isNotEqualTo(before));
        demo.type("dbpf SR:C01:HCOR1:SP 0.5");
        await().atMost(Demo.PATIENCE).until(() -> linePixels(0) > 500 && linePixels(1) > 500);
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
        await().atMost(Demo.PATIENCE).until(() -> linePixels(0) > 500);
        assertThat(indexNearTheLeft()).isLessThan(45);
        browser.point(".u-over", 50);
        browser.dragBy(100);
        List<String> stamp = browser.texts("#cards .heading");
        browser.awaitTexts("#cards .heading", texts -> assertThat(texts).isNotEqualTo(stamp));
        assertThat(indexNearTheLeft()).isGreaterThan(90);
        browser.doubleClick();
        await().atMost(Demo.PATIENCE).until(() -> indexNearTheLeft() < 45);
    }

    private static int indexNearTheLeft() {
        browser.point(".u-over", -140);
        browser.point(".u-over", -150);
        return Integer.parseInt(browser.texts(".u-value").get(0));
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
    void theFinderIsSearchedAndItsErrorsAreShown() throws IOException {
        open("finder?q=elemType=BPM+elemField=y+cell=C02+~sort=-sEnd&pv=SR:Lattice&pv=SR:IOC:HEALTH&pv=nothing");
        browser.awaitTexts(NAMES, names -> assertThat(names).hasSize(6).startsWith("SR:C02:BPM6:Y"));
        browser.awaitTexts("#table .units", units -> assertThat(units).containsOnly(" mm"));
        browser.awaitTexts("#cards th", labels -> assertThat(labels).contains("betaX"));
        browser.photograph("finder");
        open("finder?q=~nonsense=1");
        browser.awaitTexts("#note", notes -> assertThat(notes.get(0)).contains("~nonsense"));
        assertThat(browser.complaints()).singleElement().asString().contains("400");
    }

    @Test
    void clientsAreListedWithWhatTheyAskForAndTextStaysText() throws IOException {
        try (Client client =
                Client.builder(demo.network).user(MARKUP).timeout(Demo.PATIENCE).build()) {
            client.put("ca://SR:DCCT:Lifetime.DESC", MARKUP);
            var monitor = client.monitor("ca://SR:C01:BPM1:X", update -> {});
            open("clients?pv=SR:DCCT:Lifetime");
            browser.awaitTexts("#table td", cells -> assertThat(cells).contains("CA", MARKUP));
            browser.click(NAMES);
            browser.awaitTexts("#client button.name", names -> assertThat(names).contains("SR:C01:BPM1:X"));
            browser.click("#cards summary");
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
        browser.awaitTexts("#cards .value", "9000");
        demo.close();
        browser.awaitTexts("body.offline #connection", "Reconnecting");
        demo = new Demo("--http", String.valueOf(demo.link().getPort()));
        browser.awaitTexts("#connection", "Live");
        browser.awaitTexts(".value", "10800", "10800");
        assertThat(browser.complaints())
                .allMatch(complaint -> complaint.contains("net::ERR_") || complaint.contains("WebSocket"));
    }
}
