package io.kicker.bench.internal.server;

import io.kicker.ioc.Ioc;
import io.kicker.models.live.LiveLink;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Path;

/** A child process that serves a database through a link model: {@code MODEL[,k=v...] FILE}. */
public final class LinkedIocMain {
    private LinkedIocMain() {}

    public static void main(String[] args) throws InterruptedException {
        try (Ioc ioc = LiveLink.of(args[0])
                .attachTo(Ioc.builder().network(Network.local()).load(Path.of(args[1]), ""))
                .start()) {
            ioc.awaitShutdown();
        } catch (IOException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
