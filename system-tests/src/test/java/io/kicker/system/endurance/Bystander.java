package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.client.Listener;
import io.kicker.client.Value;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;

/** A well-behaved client, which watches {@code level} and {@code image} over both protocols. */
final class Bystander implements AutoCloseable {
    private static final List<String> SCHEMES = List.of("ca://", "pva://");

    private final Client client;
    private final int imageBytes;
    private final Map<String, Long> seen = new ConcurrentHashMap<>();
    private final AtomicInteger disconnections = new AtomicInteger();
    private int round;
    private Duration slowest = Duration.ZERO;

    Bystander(ChildIoc ioc, int imageBytes) {
        client = ioc.client();
        this.imageBytes = imageBytes;
        for (String scheme : SCHEMES) {
            watch(scheme + "level", Value::asLong);
            watch(scheme + "image", value -> lastOf(value.asArray()));
        }
        check();
        slowest = Duration.ZERO;
    }

    private long lastOf(Array image) {
        return image.length() == imageBytes ? image.getLong(imageBytes - 1) : 0;
    }

    private void watch(String name, ToLongFunction<Value> mark) {
        client.monitor(name, new Listener() {
            @Override
            public void update(Value value) {
                seen.put(name, mark.applyAsLong(value));
            }

            @Override
            public void disconnected() {
                disconnections.incrementAndGet();
            }
        });
    }

    /** Writes both records, and waits until it reads and is sent the new values. It must never have been cut off. */
    void check() {
        long start = System.nanoTime();
        String scheme = SCHEMES.get(++round % 2);
        long mark = 1L + round % 100;
        var image = new byte[imageBytes];
        Arrays.fill(image, (byte) mark);
        client.put(scheme + "level", mark);
        client.put(scheme + "image", Array.wrap(ScalarType.UBYTE, image));
        assertThat(client.get(scheme + "level").asLong()).isEqualTo(mark);
        await().atMost(ChildIoc.PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> assertThat(seen.values()).hasSize(4).containsOnly(mark));
        assertThat(disconnections).hasValue(0);
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        slowest = taken.compareTo(slowest) > 0 ? taken : slowest;
    }

    void check(int rounds) {
        for (int i = 0; i < rounds; i++) {
            check();
        }
    }

    /** The longest that a check has taken. It is for the report; no test depends on it. */
    Duration slowest() {
        return slowest;
    }

    @Override
    public void close() {
        client.close();
    }
}
