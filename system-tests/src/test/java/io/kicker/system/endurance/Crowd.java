package io.kicker.system.endurance;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Raw clients that are closed together, and the threads of those that would block. */
final class Crowd implements AutoCloseable {
    private final List<RawClient> clients = new ArrayList<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** What a client does on its own thread. */
    interface Script {
        void run() throws IOException;
    }

    RawClient add(RawClient client) {
        clients.add(client);
        return client;
    }

    List<RawClient> clients() {
        return clients;
    }

    void start(Script script) {
        var done = new CompletableFuture<Void>();
        running.add(done);
        threads.execute(() -> {
            try {
                script.run();
                done.complete(null);
            } catch (IOException | RuntimeException | AssertionError e) {
                done.completeExceptionally(e);
            }
        });
    }

    /** Waits for every script, and fails if one did. */
    void join() {
        running.forEach(CompletableFuture::join);
    }

    @Override
    public void close() {
        clients.forEach(RawClient::close);
        threads.shutdownNow();
    }
}
