package io.kicker.bench.internal.finder;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The measured process: {@code STORE ADDRESS_FILE}. It writes its HTTP address to the file, and ends with its input. */
public final class FinderIocMain {
    static final String READY = "the finder is serving";

    private FinderIocMain() {}

    public static void main(String[] args) throws IOException {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        try (Ioc ioc = Ioc.builder()
                .network(Network.local())
                .http(HttpOptions.at("0"))
                .service("finder", Map.of("store", List.of(args[0])))
                .start()) {
            Files.writeString(Path.of(args[1]), ioc.httpAddress().orElseThrow().toString());
            System.out.println(READY);
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
