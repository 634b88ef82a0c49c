package io.kicker.cli.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class LogTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Deque<Runnable> timers = new ArrayDeque<>();
    private final Log log = new Log(new PrintStream(printed, true, UTF_8), false, timers::add);
    private final Logger logger = new NamedLogger("io.kicker.Test", log);

    /** The lines since the last call, without their times. */
    private List<String> lines() {
        List<String> lines = printed.toString(UTF_8)
                .lines()
                .map(line -> line.split(" ", 2)[1])
                .toList();
        printed.reset();
        return lines;
    }

    @Test
    void aFloodIsCountedAndHidesNoOtherMessage() {
        IntStream.range(0, 1000).forEach(client -> logger.warn("Closing {}", client));
        logger.error("The disk is full");
        assertThat(lines())
                .hasSize(11)
                .startsWith("WARN Closing 0")
                .endsWith("WARN Closing 9", "ERROR The disk is full");
        assertThat(timers).hasSize(1);
        timers.remove().run();
        logger.warn("Closing {}", "again");
        assertThat(lines()).containsExactly("WARN Left out 990 more like this: Closing 999", "WARN Closing again");
        assertThat(timers).hasSize(1);
    }

    @Test
    void messagesThatAllDifferAreLimitedToo() {
        IntStream.range(0, 1000).forEach(n -> logger.warn("Fault " + n));
        log.reportDropped();
        assertThat(lines()).hasSize(111).endsWith("WARN Left out 890 more like this: Fault 999");
    }

    @Test
    void aMessageIsOneLineWhateverItHolds() {
        logger.warn("User {}", "a\nERROR forged\033[2J", new IOException("cause\nhere"));
        assertThat(lines())
                .singleElement()
                .asString()
                .startsWith("WARN User a\\x0aERROR forged\\x1b[2J: java.io.IOException: cause\\x0ahere, at ");
    }

    @Test
    void debuggingAndLibrariesChatterAreOffByDefault() {
        logger.debug("detail");
        new NamedLogger("io.netty.Test", log).info("chatter");
        assertThat(lines()).isEmpty();
    }
}
