package io.kicker.models.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kicker.models.Meter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each paper found, as opposed to the figures that it printed. */
class FindingsTest {
    private final Catalog catalog = new Catalog();

    private Outcome run(String command) {
        List<String> words = List.of(command.split(" "));
        return catalog.resolve(words.get(0)).run(words.get(1), Pairs.parse(words.subList(2, words.size())), 1);
    }

    private double measure(String metric, String command) {
        return run(command).value(metric);
    }

    /** A metric for each value of the command's last parameter. */
    private List<Double> series(String metric, String command, int... values) {
        return IntStream.of(values)
                .mapToObj(value -> measure(metric, command + value))
                .toList();
    }

    private static void assertRises(List<Double> values) {
        assertThat(values).isSorted().doesNotHaveDuplicates();
    }

    @Nested
    class Vax {
        private double cost(String parameters) {
            return measure("cpu_per_byte", "vax terminal " + parameters);
        }

        @Test
        void aLowerHitRateSlowsTheCpu() {
            assertRises(series("instruction_rate", "vax cpu hit_rate=0.", 1, 3, 5, 7, 9));
        }

        @Test
        void theDmfBeatsTheDzOnLongWritesOnly() {
            assertThat(cost("device=dmf qio_bytes=150")).isLessThan(0.7 * cost("device=dz qio_bytes=150"));
            assertThat(cost("device=dmf qio_bytes=8")).isGreaterThanOrEqualTo(cost("device=dz qio_bytes=8"));
            assertThat(cost("device=dmf qio_bytes=8 dma_bytes=1")).isGreaterThan(cost("device=dz qio_bytes=8"));
        }

        @Test
        void latOutputCostsMoreThanDmfOutput() {
            for (int bytes : new int[] {8, 150, 512}) {
                assertThat(cost("device=lat qio_bytes=" + bytes)).isGreaterThan(cost("device=dmf qio_bytes=" + bytes));
            }
        }

        @Test
        void longerQiosCostLessPerByte() {
            for (String device : List.of("dz", "dmf", "lat")) {
                assertRises(series("cpu_per_byte", "vax terminal device=" + device + " qio_bytes=", 512, 150, 20, 1));
            }
        }

        @Test
        void theBaudRateDoesNotChangeTheCostPerByte() {
            assertThat(cost("baud=1200")).isCloseTo(cost("baud=38400"), withinPercentage(0.5));
        }

        @Test
        void aSecondCpuOnTheSameMemoryScalesBadly() {
            Outcome dual = run("vax cpu cpus=2");
            assertThat(dual.value("speedup")).isBetween(1.0, 1.85);
            assertThat(dual.busiest()).map(Meter::name).contains("memory");
            assertThat(measure("speedup", "vax cpu cpus=2 hit_rate=1")).isCloseTo(2, withinPercentage(1));
        }
    }

    @Nested
    class Vsystem {
        private static final String PUT = "vsystem remote_access op=rput request_bytes=28 reply_bytes=16 mode=";
        private static final String GET = "vsystem remote_access op=rget mode=";

        @Test
        void asynchronousCallsAreManyTimesAsFast() {
            assertThat(measure("elapsed", PUT + "sync") / measure("elapsed", PUT + "async"))
                    .isBetween(14.0, 17.0);
            assertThat(measure("elapsed", GET + "sync") / measure("elapsed", GET + "async"))
                    .isBetween(7.0, 9.0);
        }

        @Test
        void anAsynchronousGetTakesAboutTwiceAsLongAsAPut() {
            assertThat(measure("elapsed", GET + "async") / measure("elapsed", PUT + "async"))
                    .isBetween(1.8, 2.2);
        }

        @Test
        void anAsynchronousPutHasNoReply() {
            assertThat(measure("messages_received", PUT + "async")).isZero();
        }

        @Test
        void timeIsProportionalToTheNumberOfCalls() {
            for (String test : List.of(PUT + "sync", PUT + "async", GET + "sync", GET + "async")) {
                assertThat(measure("elapsed", test + " calls=30000"))
                        .isCloseTo(30 * measure("elapsed", test), withinPercentage(5));
            }
        }

        @Test
        void theWiresOwnLimitIsNotBlamedOnACpu() {
            Outcome full = run("vsystem wire_limit op=rget mode=sync load=1");
            assertThat(full.busiest()).map(Meter::name).contains("ethernet");
            assertThat(full.value("call_rate")).isCloseTo(10e6 / 8 / (20 + 48 + 24 + 48), withinPercentage(0.01));
        }

        @Test
        void theCpusAreTheLimitAndNotTheWire() {
            for (String test : List.of(PUT + "sync", PUT + "async", GET + "sync", GET + "async")) {
                assertThat(run(test).busiest().orElseThrow().name()).endsWith("_cpu");
                assertThat(measure("elapsed", test + " ethernet_mbit_s=1000"))
                        .isCloseTo(measure("elapsed", test), withinPercentage(2));
            }
        }
    }

    @Nested
    class Fnp {
        @ParameterizedTest
        @CsvSource({
            "interactive release=7.0, 24, 96, 12",
            "interactive release=8.0, 24, 96, 12",
            "output release=7.0 write_chars=848, 24, 96, 12",
            "output release=8.0, 48, 96, 12",
            "bisync release=7.0, 12, 18, 2",
            "bisync release=8.0, 12, 18, 2"
        })
        void throughputDoesNotCollapsePastSaturation(String test, int saturated, int most, int step) {
            int[] users = IntStream.iterate(step, n -> n <= most, n -> n + step).toArray();
            List<Double> rates = series("throughput", "fnp " + test + " users=", users);
            double peak = rates.stream().mapToDouble(rate -> rate).max().orElseThrow();
            assertThat(rates.subList(saturated / step - 1, rates.size())).allMatch(rate -> rate >= 0.95 * peak);
        }

        @Test
        void ofThePublishedLoadsOnlyBisyncLeavesTheFnpUnderTwoPercentIdle() {
            assertThat(measure("fnp_busy", "fnp bisync users=12")).isGreaterThan(98);
            for (String test : List.of(
                    "interactive release=8.0 users=96",
                    "interactive release=7.0 users=51",
                    "interactive release=7.0 users=65 think_s=1",
                    "output release=8.0 users=96",
                    "output release=7.0 users=60 write_chars=848")) {
                assertThat(measure("fnp_busy", "fnp " + test)).as(test).isLessThan(98);
            }
        }

        private double gainOfMr8(String scenario) {
            return measure("throughput", "fnp " + scenario + " release=8.0")
                    / measure("throughput", "fnp " + scenario + " release=7.0");
        }

        @Test
        void mr8IsSlowerForInteractiveWorkFasterForOutputAndLevelForBisync() {
            assertThat(gainOfMr8("interactive")).isLessThan(0.9);
            assertThat(gainOfMr8("output")).isGreaterThan(2);
            assertThat(gainOfMr8("bisync")).isCloseTo(1, withinPercentage(2));
        }

        @Test
        void freeBuffersFallWithLoadButNeverRunOut() {
            List<Double> free = series("free_buffers", "fnp interactive think_s=", 0, 1, 3, 5, 10);
            assertRises(free);
            assertThat(free.get(0)).isGreaterThan(100);
        }
    }

    @Nested
    class Dxu {
        @Test
        void aLargerMtuDoesNotHelpTcpAndSlightlyHurtsRx() {
            assertThat(measure("throughput", "dxu ftp mtu=32767") / measure("throughput", "dxu ftp"))
                    .isBetween(0.99, 1.01);
            assertThat(measure("throughput", "dxu rx write_bytes=24576 mtu=32767")
                            / measure("throughput", "dxu rx write_bytes=24576"))
                    .isBetween(0.9, 0.98);
        }

        @Test
        void rxThroughputRisesWithWriteSizeTowardsALimit() {
            List<Double> rates = series("throughput", "dxu rx write_bytes=", 1536, 6144, 24_576, 98_304, 393_216);
            assertRises(rates);
            assertThat(rates.get(4)).isLessThan(1.15 * rates.get(3));
        }

        @Test
        void twoWayTrafficHasAHigherTotalAndALowerRatePerFlow() {
            Outcome both = run("dxu ftp flows=2 bidirectional=true");
            assertThat(measure("throughput", "dxu ftp"))
                    .isGreaterThan(1.1 * both.value("throughput_per_flow"))
                    .isLessThan(0.9 * both.value("throughput"));
        }

        @Test
        void twoAfsClientsGetLessThanTwiceAsMuchAsOne() {
            assertThat(measure("throughput", "dxu afs clients=2") / measure("throughput", "dxu afs"))
                    .isBetween(1.5, 1.8);
        }

        @Test
        void theDxuMovesTheBottleneckDownstream() {
            assertThat(measure("mean_elapsed", "dxu clientload interface=dxu"))
                    .isCloseTo(measure("mean_elapsed", "dxu clientload interface=bti"), withinPercentage(5));
            assertThat(run("dxu clientload").busiest()).map(Meter::name).contains("campus_hop");
            assertThat(measure("mean_elapsed", "dxu clientload hop_ms=0.1 interface=dxu"))
                    .isLessThan(0.75 * measure("mean_elapsed", "dxu clientload hop_ms=0.1 interface=bti"));
        }
    }
}
