package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Mixed load with clients coming and going, for 30 minutes or {@code -Dsoak.minutes}. */
@Tag("long")
class SoakTest {
    private static final int IMAGE_BYTES = 1 << 20;
    private static final int SAMPLES = 60;
    private static final Duration ROUND = Duration.ofMillis(500);
    private static final List<String> COUNTERS = Databases.names("counter", 200);
    private static final List<String> SETPOINTS = Databases.names("setpoint", 20);

    private final LongAdder updates = new LongAdder();
    private final Queue<RawClient> stalled = new ArrayDeque<>();
    private int rounds;

    @Test
    @Timeout(value = 30, unit = TimeUnit.DAYS)
    void heapDirectMemoryThreadsAndDescriptorsStayFlat(@TempDir Path directory) throws Exception {
        Duration length = Duration.ofMinutes(Long.getLong("soak.minutes", 30));
        String database = Databases.levelAndImage(IMAGE_BYTES)
                + Databases.records("calc", COUNTERS, "field(CALC, \"VAL+1\") field(SCAN, \".2 second\")")
                + Databases.records("ao", SETPOINTS, "");
        int httpPort = freePort();
        var builder = new ChildIoc.Builder(directory, database).smallHeap().watchForLeaks();
        builder.arguments("--gather", "--finder", directory.resolve("finder.db").toString(), "--http", "" + httpPort);
        var samples = new ArrayList<Vitals>();
        try (var ioc = builder.start();
                var bystander = new Bystander(ioc, IMAGE_BYTES);
                var resident = ioc.client()) {
            for (String name : COUNTERS) {
                resident.monitor("ca://" + name, value -> updates.increment());
                resident.monitor("pva://" + name, value -> updates.increment());
            }
            while (samples.size() < SAMPLES) {
                long updatesBefore = updates.sum();
                long end = System.nanoTime() + length.toNanos() / SAMPLES;
                while (System.nanoTime() - end < 0) {
                    long next = System.nanoTime() + ROUND.toNanos();
                    round(ioc, bystander, httpPort);
                    TimeUnit.NANOSECONDS.sleep(next - System.nanoTime()); // the load's pace
                }
                assertThat(updates.sum()).isGreaterThan(updatesBefore);
                samples.add(ioc.vitals());
                System.out.printf(
                        "%d rounds, %d updates: %s%n", rounds, updates.sum(), samples.get(samples.size() - 1));
            }
        } finally {
            stalled.forEach(RawClient::close);
        }
        assertFlat("heap", samples, Vitals::heap, Vitals.MEGABYTE);
        assertFlat("direct memory", samples, Vitals::direct, 8 * Vitals.MEGABYTE);
        assertFlat("threads", samples, Vitals::threads, 3);
        assertFlat("descriptors", samples, Vitals::descriptors, 3);
    }

    private void round(ChildIoc ioc, Bystander bystander, int httpPort) throws Exception {
        Protocol protocol = ++rounds % 2 == 0 ? Protocol.CA : Protocol.PVA;
        bystander.check();
        try (var visitor = ioc.client()) {
            visit(visitor, protocol.name().toLowerCase(Locale.ROOT) + "://");
            useGather(visitor);
        }
        misbehave(ioc, protocol);
        askFinder(httpPort);
    }

    /** It leaves with its subscriptions open. */
    private void visit(Client visitor, String scheme) throws InterruptedException {
        var firstValues = new CountDownLatch(SETPOINTS.size());
        for (String name : SETPOINTS) {
            visitor.monitor(scheme + name, value -> firstValues.countDown());
        }
        assertThat(firstValues.await(ChildIoc.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        String setpoint = scheme + SETPOINTS.get(rounds % SETPOINTS.size());
        visitor.put(setpoint, rounds);
        assertThat(visitor.get(setpoint).asInt()).isEqualTo(rounds);
        assertThat(visitor.get(scheme + "image.[0:" + rounds + "]").asArray().length())
                .isEqualTo(Math.min(rounds + 1, IMAGE_BYTES));
    }

    private void useGather(Client visitor) {
        String name = "gather" + rounds;
        visitor.call("pva://gather", Map.of("op", "create", "name", name, "pvs", String.join(",", SETPOINTS)));
        assertThat(visitor.get("pva://" + name).asDoubles()).hasSize(SETPOINTS.size());
        visitor.call("pva://gather", Map.of("op", "delete", "name", name));
    }

    private void misbehave(ChildIoc ioc, Protocol protocol) throws IOException {
        try (var quitter = RawClient.greeted(ioc, protocol)) {
            quitter.beginPut(quitter.open("image"), IMAGE_BYTES)
                    .sendZeros(IMAGE_BYTES * 2 / 3)
                    .reset();
        }
        try (var babbler = RawClient.silent(ioc, protocol)) {
            babbler.out.writeLong(-1).writeLong(-1).writeLong(-1);
            babbler.send().awaitEnd();
        }
        if (rounds % 5 == 0) {
            RawClient deaf = RawClient.greeted(ioc, protocol);
            stalled.add(deaf.subscribe(deaf.open("image"), true).send());
            if (stalled.size() > 4) {
                stalled.remove().close();
            }
        }
    }

    private static void askFinder(int port) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) ChildIoc.PATIENCE.toMillis());
            String request = """
                    GET /ChannelFinder/resources/channels?~name=setpoint* HTTP/1.1\r
                    Host: localhost\r
                    Connection: close\r
                    \r
                    """;
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 200");
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Compares the medians of the second and the last sixth. The first is for warming up. */
    private static void assertFlat(String what, List<Vitals> samples, ToLongFunction<Vitals> figure, long slack) {
        long early = median(samples.subList(SAMPLES / 6, SAMPLES / 3), figure);
        long late = median(samples.subList(SAMPLES - SAMPLES / 6, SAMPLES), figure);
        System.out.printf("%s: %d early, %d late%n", what, early, late);
        assertThat(late).as(what).isLessThanOrEqualTo(early + slack);
    }

    private static long median(List<Vitals> samples, ToLongFunction<Vitals> figure) {
        return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
    }
}
