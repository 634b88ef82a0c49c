package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.pvdata.Structure;
import io.kicker.testing.TestIoc;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Tests of the console that share a browser, and each start an IOC of their own. */
abstract class ConsoleCases {
    static final String MARKUP = "<img src=x onerror=document.title=1>";
    static final String NAMES = "#table button.name";

    final Browser browser;
    TestIoc ioc;

    private boolean stopped;

    ConsoleCases(Browser browser) {
        this.browser = browser;
    }

    /** Copies of some records, in which {@code #} stands for 0, 1 and so on. */
    static String times(int count, String records) {
        return IntStream.range(0, count)
                .mapToObj(n -> records.replace("#", String.valueOf(n)))
                .collect(Collectors.joining("\n"));
    }

    void start(String database) {
        start(database, builder -> {});
    }

    void start(String database, Consumer<IocBuilder> more) {
        var unread = new PrintWriter(Writer.nullWriter());
        ioc = TestIoc.of(database)
                .withRealTime()
                .withTimeout(Demo.PATIENCE)
                .with(builder -> more.accept(builder.console(unread, unread).http(HttpOptions.at("0"))))
                .start();
    }

    PvRecord add(String name, Structure value) {
        PvRecord record = PvRecord.builder(name, value).build();
        ioc.ioc().add(record);
        return record;
    }

    void put(String name, Object value) {
        ioc.ioc().shell().execute("dbpf " + name + " " + value);
    }

    void open(String fragment) {
        browser.open(ioc.ioc().httpAddress().orElseThrow().resolve("/#" + fragment));
    }

    void stopTheIoc() {
        stopped = true;
        ioc.stop();
        browser.awaitTexts("#connection", "Reconnecting");
    }

    @AfterEach
    void thePageHadNoErrors() {
        browser.leave();
        List<String> complaints = browser.complaints();
        ioc.close();
        assertThat(complaints)
                .allMatch(text ->
                        stopped && (text.contains("Failed to load resource") || text.contains("/console/live")));
    }
}
