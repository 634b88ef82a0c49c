package io.kicker.ioc;

import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An IOC on private ports and a clock that is moved by hand, at whose shell a test types. */
final class TypedIoc implements AfterEachCallback {
    private final StringWriter printed = new StringWriter();
    private @Nullable Ioc ioc;

    final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    final IocBuilder builder = Ioc.builder()
            .network(Network.isolated())
            .clock(clock)
            .environment(Map.of())
            .console(new PrintWriter(printed), new PrintWriter(printed));

    /** Gives what the start printed. */
    String start(String database) throws IOException {
        ioc = builder.loadText(database).start();
        return printed();
    }

    String startScript(Path script) throws IOException {
        ioc = builder.directory(Objects.requireNonNull(script.getParent()))
                .script(script)
                .start();
        return printed();
    }

    Ioc ioc() {
        return Objects.requireNonNull(ioc);
    }

    /** Gives the answer, with single blanks. */
    String type(String line) {
        printed.getBuffer().setLength(0);
        ioc().shell().execute(line);
        return printed();
    }

    private String printed() {
        return printed.toString()
                .replaceAll("[ \t]+", " ")
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (ioc != null) {
            ioc.close();
        }
    }
}
