package io.kicker.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a test IOC is made from, at each of its starts. */
final class IocDefinition {
    /** Where the records come from. */
    interface Database {
        void loadInto(IocBuilder builder, Map<String, String> macros) throws IOException;

        /** Where to look for the files that it includes. */
        default @Nullable Path directory() {
            return null;
        }
    }

    final Map<String, String> macros = new LinkedHashMap<>();
    final List<Consumer<IocBuilder>> settings = new ArrayList<>();
    Instant startTime = Instant.parse("2025-01-01T00:00:00Z");
    Duration timeout = Duration.ofSeconds(10);
    boolean realTime;
    private final Database database;

    IocDefinition(Database database) {
        this.database = database;
    }

    static Database file(Path file) {
        return new Database() {
            @Override
            public void loadInto(IocBuilder builder, Map<String, String> macros) {
                builder.load(file.toAbsolutePath(), macros);
            }

            @Override
            public @Nullable Path directory() {
                return file.toAbsolutePath().getParent();
            }
        };
    }

    static Database resource(String name) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), IocDefinition.class.getClassLoader());
        URL url = loader.getResource(name.startsWith("/") ? name.substring(1) : name);
        if (url == null) {
            throw new IllegalArgumentException("the class path has no resource " + name);
        }
        if (url.getProtocol().equals("file")) {
            try {
                return file(Path.of(url.toURI()));
            } catch (URISyntaxException unescaped) {
                return file(Path.of(url.getPath()));
            }
        }
        return (builder, macros) -> {
            try (InputStream in = url.openStream()) {
                builder.loadText(new String(in.readAllBytes(), UTF_8), macros);
            }
        };
    }

    /** A builder that the {@code EPICS_*} variables of whoever runs the tests do not reach. */
    IocBuilder builder() throws IOException {
        var environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("EPICS_"));
        Path directory = database.directory();
        if (directory != null) {
            environment.put("EPICS_DB_INCLUDE_PATH", directory + File.pathSeparator + ".");
        }
        IocBuilder builder = Ioc.builder().environment(environment);
        database.loadInto(builder, macros);
        settings.forEach(setting -> setting.accept(builder));
        return builder;
    }
}
