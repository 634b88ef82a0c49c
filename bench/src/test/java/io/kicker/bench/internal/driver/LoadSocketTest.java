package io.kicker.bench.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadSocketTest {
    private static final Duration PATIENT = Duration.ofSeconds(30);

    private final ServerSocket listener;

    LoadSocketTest() throws IOException {
        listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    @AfterEach
    void close() throws IOException {
        listener.close();
    }

    private LoadSocket link(Duration timeout) throws IOException {
        return new LoadSocket((InetSocketAddress) listener.getLocalSocketAddress(), timeout);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8, 13, 100})
    void elementsAreFoundWhereverSegmentsCutThem(int segment) throws IOException {
        ByteBuffer elements = ByteBuffer.allocate(80).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < 10; i++) {
            elements.putDouble(i + 0.1);
        }
        try (LoadSocket link = link(PATIENT);
                Socket server = listener.accept()) {
            // Each segment has a header of one byte: its size, negative if more follow.
            for (int from = 0; from < 80; from += segment) {
                int size = Math.min(segment, 80 - from);
                server.getOutputStream().write(from + size < 80 ? -size : size);
                server.getOutputStream().write(elements.array(), from, size);
            }
            var payload = new AtomicReference<Payload>();
            Payload.Continuation header = () -> {
                byte size = link.need(1).get();
                payload.get().begin(Math.abs(size), ByteOrder.LITTLE_ENDIAN, size < 0);
            };
            payload.set(new Payload(link, header));
            header.next();
            Doubles read = payload.get().doubles(11);
            assertThat(new double[] {read.at(0), read.at(1), read.at(6), read.at(9)})
                    .containsExactly(0.1, 1.1, 6.1, 9.1);
            assertThatIOException().isThrownBy(() -> read.at(10)).withMessageContaining("ends too soon");
        }
    }

    @Test
    void aServerThatHangsIsAFailure() throws IOException {
        try (LoadSocket link = link(Duration.ofSeconds(1))) {
            assertThatIOException().isThrownBy(() -> link.need(1)).withMessage("the server was silent for 1 s");
        }
    }

    @Test
    void aServerThatLeavesIsAFailure() throws IOException {
        try (LoadSocket link = link(PATIENT)) {
            listener.accept().close();
            assertThatIOException().isThrownBy(() -> link.need(1)).withMessage("the server closed the connection");
        }
    }
}
