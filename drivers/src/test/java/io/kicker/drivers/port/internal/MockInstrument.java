package io.kicker.drivers.port.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An instrument on loopback that serves one TCP connection at a time. The test reads its requests, and answers them. */
public final class MockInstrument implements AutoCloseable {
    private final ServerSocket server;
    private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    private volatile @Nullable Socket connection;

    /** @param replies gives the reply to each line, or null for none */
    public MockInstrument(int port, Function<String, @Nullable String> replies) throws IOException {
        server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
        var thread = new Thread(() -> serve(replies), "mock-instrument");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(Function<String, @Nullable String> replies) {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                connection = socket;
                var lines =
                        new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    requests.add(line);
                    String reply = replies.apply(line);
                    if (reply != null) {
                        send(reply);
                    }
                }
            } catch (IOException e) {
                // The test has hung up, or ended.
            }
        }
    }

    public int port() {
        return server.getLocalPort();
    }

    /** Waits for the next request. */
    public String request() throws InterruptedException {
        return Objects.requireNonNull(requests.poll(30, TimeUnit.SECONDS), "no request came");
    }

    public void send(String bytes) throws IOException {
        Objects.requireNonNull(connection).getOutputStream().write(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    public void hangUp() throws IOException {
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        hangUp();
    }
}
