package io.kicker.bench.internal.harness;

import io.kicker.client.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Watches the server, the client and the rest of the machine during one iteration. */
final class UsageMeter {
    private static final double TICKS_PER_SECOND = 100;
    private static final int IDLE_COLUMN = 4;

    private final List<Supplier<Traffic>> clients;
    private final List<Traffic> traffic;
    private final boolean local;
    private final CpuClock server;
    private final CpuClock client = new CpuClock(List.of(ProcessHandle.current()));
    private final double[] idle = idleSecondsByCore();
    private final long start;

    UsageMeter(List<ProcessHandle> servers, List<Supplier<Traffic>> clients) {
        this.clients = clients;
        traffic = clients.stream().map(Supplier::get).toList();
        local = !servers.isEmpty();
        server = new CpuClock(servers);
        start = System.nanoTime();
    }

    Usage stop() {
        double seconds = (System.nanoTime() - start) / 1e9;
        double[] idleNow = idleSecondsByCore();
        double clientCpu = client.seconds();
        double serverCpu = server.seconds();
        double busy = 0;
        for (int core = 0; core < Math.min(idleNow.length, idle.length); core++) {
            busy += seconds - (idleNow[core] - idle[core]);
        }
        return new Usage(
                seconds,
                local ? OptionalDouble.of(serverCpu) : OptionalDouble.empty(),
                clientCpu,
                idleNow.length == 0
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(Math.max(0, busy - clientCpu - serverCpu)),
                since(Traffic::bytesSent),
                since(Traffic::bytesReceived),
                since(total -> total.messagesSent() + total.messagesReceived()),
                since(total -> total.writes() + total.reads()));
    }

    private long since(ToLongFunction<Traffic> count) {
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
