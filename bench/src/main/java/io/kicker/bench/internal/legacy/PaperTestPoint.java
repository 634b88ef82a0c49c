package io.kicker.bench.internal.legacy;

import io.kicker.bench.internal.legacy.TrafficPattern.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * One point of a paper's test.
 *
 * @param row the published figure, whose experiment is also the one that is simulated
 * @param toRate turns that figure into messages of the pattern's size per second
 * @param quick whether a quick run has it
 */
record PaperTestPoint(
        String test, int size, String row, DoubleUnaryOperator toRate, TrafficPattern pattern, boolean quick) {
    private static final double KB = 1024;

    static List<PaperTestPoint> all() {
        var all = new ArrayList<PaperTestPoint>();
        for (String device : List.of("dmf", "lat")) {
            // The handout gives the share of the CPU at 10,000 B/s; this is the rate at which none would be left.
            var pattern = TrafficPattern.output("vax,baud=38400,device=" + device, 10, 150, 5);
            DoubleUnaryOperator toRate = busy -> 10_000.0 / 150 * 100 / busy;
            all.add(new PaperTestPoint(
                    "vax-" + device, 10, "vax.tty." + device + ".cpu", toRate, pattern, device.equals("dmf")));
        }
        for (int think : new int[] {5, 1}) {
            var pattern = new TrafficPattern("fnp", Flow.EXCHANGE, 96, 1, 150, think, 20);
            String row = "fnp.interactive.mr8.think" + think + ".throughput";
            all.add(new PaperTestPoint("fnp-interactive", think, row, kchars -> kchars * 1e3 / 163, pattern, false));
        }
        var output = TrafficPattern.output("fnp", 50, 1512, 40);
        all.add(new PaperTestPoint(
                "fnp-output", 50, "fnp.output.mr8.users50.throughput", kchars -> kchars * 1e3 / 1512, output, false));
        for (int users : new int[] {6, 12, 18}) {
            String row = "fnp.bisync.mr8.users" + users + ".throughput";
            var pattern = TrafficPattern.output("fnp,lines=bisync,baud=9600,bits_per_char=8", users / 2, 250, 10);
            all.add(new PaperTestPoint("fnp-bisync", users, row, kchars -> kchars * 1e3 / 500, pattern, users == 18));
        }
        all.add(write("1_5k", 1536));
        all.add(write("6k", 6144));
        all.add(write("24k", 24_576));
        all.add(ways(1, "oneway", Flow.OUTPUT));
        all.add(ways(2, "bothways", Flow.BOTH_WAYS));
        var campus = TrafficPattern.output("dxu,peer=rs6000,campus=true", 15, 1412, 5);
        all.add(new PaperTestPoint(
                "dxu-clients", 15, "dxu.clientload.mean", seconds -> 15 * 1000 * KB / 1412 / seconds, campus, false));
        return all;
    }

    private static PaperTestPoint write(String name, int bytes) {
        var pattern = TrafficPattern.output("dxu,transport=rx", 1, bytes, 1);
        return new PaperTestPoint(
                "dxu-writes", bytes, "dxu.rx.mtu4144." + name, seconds -> 1000 / seconds, pattern, false);
    }

    private static PaperTestPoint ways(int ways, String name, Flow flow) {
        var pattern = new TrafficPattern("dxu", flow, ways, 10, 4096, 0, 1);
        return new PaperTestPoint(
                "dxu-ways", ways, "dxu.ftp.guests." + name, kilobytes -> ways * kilobytes / 4, pattern, ways == 1);
    }
}
