package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.client.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Watches the server, the client and the rest of the machine during one iteration. */
final class UsageMeter {
    private static final double TICKS_PER_SECOND = 100;
    private static final int IDLE_COLUMN = 4;

    private final List<Supplier<Traffic>> clients;
    private final List<Traffic> traffic;
    private final LongSupplier spunNanos;
    private final long spunBefore;
    private final boolean local;
    private final CpuClock server;
    private final CpuClock client = new CpuClock(List.of(ProcessHandle.current()));
    private final double[] idle = idleSecondsByCore();
    private final long start;

    UsageMeter(List<ProcessHandle> servers, List<Supplier<Traffic>> clients, LongSupplier spunNanos) {
        this.clients = clients;
        this.spunNanos = spunNanos;
        spunBefore = spunNanos.getAsLong();
        traffic = clients.stream().map(Supplier::get).toList();
        local = !servers.isEmpty();
        server = new CpuClock(servers);
        start = System.nanoTime();
    }

    /** The totals of the iteration, under the metrics that they give for each operation; and the two loads, in cores. */
    Map<RowMetric, Double> stop() {
        double seconds = (System.nanoTime() - start) / 1e9;
        double[] idleNow = idleSecondsByCore();
        double clientCpu = client.seconds();
        double serverCpu = server.seconds();
        double busy = 0;
        for (int core = 0; core < Math.min(idleNow.length, idle.length); core++) {
            busy += seconds - (idleNow[core] - idle[core]);
        }
        var totals = new HashMap<RowMetric, Double>();
        double clientWork = Math.max(0, clientCpu - (spunNanos.getAsLong() - spunBefore) / 1e9);
        totals.put(RowMetric.CLIENT_LOAD, clientWork / seconds);
        totals.put(RowMetric.CLIENT_CPU, 1e6 * clientWork);
        if (local) {
            totals.put(RowMetric.SERVER_CPU, 1e6 * serverCpu);
        }
        if (idleNow.length > 0) {
            totals.put(RowMetric.OTHER_LOAD, Math.max(0, busy - clientCpu - serverCpu) / seconds);
        }
        if (since(Traffic::bytesReceived) > 0) {
            totals.put(RowMetric.BYTES_SENT, since(Traffic::bytesSent));
            totals.put(RowMetric.BYTES_RECEIVED, since(Traffic::bytesReceived));
            totals.put(RowMetric.TRANSFERS, since(total -> total.writes() + total.reads()));
        }
        double messages = since(total -> total.messagesSent() + total.messagesReceived());
        if (messages > 0) {
            totals.put(RowMetric.MESSAGES, messages);
        }
        return totals;
    }

    private double since(ToLongFunction<Traffic> count) {
        return clients.stream().map(Supplier::get).mapToLong(count).sum()
                - traffic.stream().mapToLong(count).sum();
    }

    /** Idle time is measured, where busy time is only sampled. */
    private static double[] idleSecondsByCore() {
        try {
            return Files.readAllLines(Path.of("/proc/stat")).stream()
                    .filter(line -> line.matches("cpu\\d+ .*"))
                    .mapToDouble(line -> Long.parseLong(line.split(" +", -1)[IDLE_COLUMN]) / TICKS_PER_SECOND)
                    .toArray();
        } catch (IOException notLinux) {
            return new double[0];
        }
    }
}
