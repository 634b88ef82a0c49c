package io.kicker.models.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.ManualClock;
import io.kicker.ioc.time.SystemClock;
import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.network.Wire.Direction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PacedLinkTest {
    private static final int MESSAGES = 30;

    private final Catalog catalog = new Catalog();
    private final ManualClock clock = new ManualClock(Instant.EPOCH);

    private record Entry(double time, int connection, Direction direction, int bytes) {}

    @ParameterizedTest
    @ValueSource(strings = {"vax,baud=1000000", "vsystem", "fnp,baud=1000000", "dxu", "serial", "wan", "gateway"})
    void oneTraceGivesTheSameModelTimesOnBothClocks(String name) {
        Profile profile = catalog.resolve(name);
        List<Entry> trace = new ArrayList<>();
        Map<Integer, Double> real = new ConcurrentHashMap<>();
        try (var system = new SystemClock();
                var link = new PacedLink(profile, system)) {
            var connections = List.of(link.connect(), link.connect());
            var random = new Random(3);
            for (int i = 0; i < MESSAGES; i++) {
                int index = i;
                system.schedule(Duration.ofMillis(2L * i), () -> {
                    int connection = random.nextInt(2);
                    Direction direction = random.nextBoolean() ? Direction.TO_CLIENT : Direction.TO_SERVER;
                    int bytes = 16 + random.nextInt(200);
                    double entered = connections.get(connection).carry(direction, bytes, time -> real.put(index, time));
                    trace.add(new Entry(entered, connection, direction, bytes));
                });
            }
            await().atMost(Duration.ofSeconds(60)).until(() -> real.size() == MESSAGES);
        }
        assertThat(inVirtualTime(profile, trace)).isEqualTo(real);
    }

    private static Map<Integer, Double> inVirtualTime(Profile profile, List<Entry> trace) {
        var simulation = new Simulation(Profile.DEFAULT_SEED);
        Link link = profile.open(simulation);
        var connections = List.of(link.connect(), link.connect());
        var arrivals = new HashMap<Integer, Double>();
        for (int i = 0; i < trace.size(); i++) {
            int index = i;
            Entry entry = trace.get(i);
            simulation.advanceTo(entry.time());
            connections
                    .get(entry.connection())
                    .carry(entry.direction(), entry.bytes(), () -> arrivals.put(index, simulation.now()));
        }
        simulation.runUntil(() -> arrivals.size() == trace.size());
        return arrivals;
    }

    @Test
    void aModelThatThrowsLosesNoMessageAndGoesOnModelling() {
        LinkModel faulty = new LinkModel() {
            @Override
            public String name() {
                return "faulty";
            }

            @Override
            public String summary() {
                return "Throws at once for 1 byte, and later for 2.";
            }

            @Override
            public List<Parameter> constants() {
                return List.of();
            }

            @Override
            public Link open(Simulation simulation, Values values) {
                Runnable failure = () -> {
                    throw new AssertionError("a bug");
                };
                return () -> (direction, bytes, arrived) -> {
                    if (bytes == 1) {
                        failure.run();
                    }
                    simulation.after(1, bytes == 2 ? failure : arrived);
                };
            }
        };
        List<Integer> arrived = new ArrayList<>();
        try (var link = new PacedLink(new Profile("faulty", "", faulty, Map.of()), clock)) {
            PacedLink.Connection connection = link.connect();
            for (int bytes : List.of(1, 2, 3)) {
                connection.carry(Direction.TO_SERVER, bytes, time -> arrived.add(bytes));
            }
            clock.advance(Duration.ofSeconds(2));
            connection.carry(Direction.TO_SERVER, 4, time -> arrived.add(4));
            clock.advance(Duration.ofMillis(900));
            assertThat(arrived).containsExactly(1, 2, 3);
            clock.advance(Duration.ofMillis(200));
            assertThat(arrived).containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void messagesKeepTheirOrderUnderJitterEvenWhenThereAreMoreThanAQueueHolds() {
        var connection = new PacedLink(catalog.resolve("wan,jitter_ms=50,message_us=1"), clock).connect();
        var order = new ArrayList<Integer>();
        List<Integer> sent = IntStream.range(0, 70_000).boxed().toList();
        sent.forEach(index -> connection.carry(Direction.TO_CLIENT, 24, time -> order.add(index)));
        clock.advance(Duration.ofMinutes(1));
        assertThat(order).isEqualTo(sent);
    }

    @Test
    void aClosedConnectionDoesNotJamASharedLine() {
        var link = new PacedLink(catalog.resolve("serial"), clock);
        var arrived = new ArrayList<String>();
        try (var greedy = link.connect()) {
            greedy.carry(Direction.TO_CLIENT, 8_000_000, time -> {});
            clock.advance(Duration.ofSeconds(1));
        }
        clock.advance(Duration.ofSeconds(1));
        assertThat(link.takeReadings().get("held").value()).isZero();
        link.connect().carry(Direction.TO_CLIENT, 24, time -> arrived.add("small"));
        clock.advance(Duration.ofMillis(10));
        assertThat(arrived).containsExactly("small");
    }

    @Test
    void theMetersDescribeTheLastInterval() {
        var link = new PacedLink(catalog.resolve("fnp,baud=9600"), clock);
        var connection = link.connect();
        for (int i = 0; i < 200; i++) {
            connection.carry(Direction.TO_CLIENT, 96, time -> {});
        }
        clock.advance(Duration.ofSeconds(10));
        var busy = link.takeReadings();
        assertThat(busy.get("throughput").value()).isCloseTo(960, withinPercentage(2));
        assertThat(busy.get("line_out:busy").value()).isGreaterThan(99);
        assertThat(busy.get("held").value()).isEqualTo(101);
        assertThat(busy.get("lag").value()).isLessThan(0.001);

        clock.advance(Duration.ofSeconds(20));
        link.takeReadings();
        clock.advance(Duration.ofSeconds(1));
        var idle = link.takeReadings();
        assertThat(idle.get("throughput").value()).isZero();
        assertThat(idle.get("buffers:free").value())
                .isGreaterThan(busy.get("buffers:free").value() + 3);
    }

    @Test
    void aClockThatWakesLateShowsAsLagAndLeavesTheModelTimesAlone() {
        var late = new Clock() {
            @Override
            public long epochNanos() {
                return clock.epochNanos();
            }

            @Override
            public long nanoTime() {
                return clock.nanoTime();
            }

            @Override
            public Timer scheduleAt(long deadline, Runnable task) {
                return clock.scheduleAt(deadline + 120_000_000, task);
            }
        };
        var link = new PacedLink(catalog.resolve("wan,jitter_ms=0"), late);
        var times = new ArrayList<Double>();
        link.connect().carry(Direction.TO_SERVER, 16, times::add);
        clock.advance(Duration.ofSeconds(1));
        assertThat(times.get(0)).isCloseTo(0.020, withinPercentage(0.1));
        assertThat(link.takeReadings().get("lag").value()).isCloseTo(100, withinPercentage(0.1));
    }
}
