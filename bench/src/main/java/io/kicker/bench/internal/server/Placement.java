package io.kicker.bench.internal.server;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which cores the servers and the client run on. Left to the scheduler, a server shares the client's core in one turn
 * and not in the next, which changes a round trip severalfold.
 *
 * @param server the servers' core, as {@code taskset} takes it; empty if nothing is pinned
 * @param client the client's cores
 * @param all the cores that this process had before
 */
public record Placement(String server, String client, String all) {
    public static final Placement UNPINNED = new Placement("", "", "");

    private static final Pattern ALLOWED = Pattern.compile("Cpus_allowed_list:\\s*(\\S+)");

    /** {@code taskset} gives up when a thread ends while it goes through them. */
    private static final int ATTEMPTS = 5;

    /** Pinned where the system allows it: on Linux, with {@code taskset} and at least two cores. */
    public static Placement here() {
        try {
            Matcher allowed = ALLOWED.matcher(Files.readString(Path.of("/proc/self/status")));
            if (!allowed.find() || !taskset("-c", allowed.group(1), "true")) {
                return UNPINNED;
            }
            int last = Collections.max(cores(allowed.group(1)));
            Path siblings = Path.of("/sys/devices/system/cpu/cpu" + last + "/topology/thread_siblings_list");
            return among(
                    allowed.group(1),
                    Files.exists(siblings) ? Files.readString(siblings).strip() : "" + last);
        } catch (IOException notLinux) {
            return UNPINNED;
        }
    }

    /** The servers get the last core. The client gets the rest, less that core's hyperthreads if it can spare them. */
    static Placement among(String allowed, String siblingsOfLast) {
        var rest = new ArrayList<>(cores(allowed));
        int last = rest.remove(rest.size() - 1);
        if (rest.isEmpty()) {
            return UNPINNED;
        }
        if (!cores(siblingsOfLast).containsAll(rest)) {
            rest.removeAll(cores(siblingsOfLast));
        }
        return new Placement("" + last, rest.stream().map(String::valueOf).collect(Collectors.joining(",")), allowed);
    }

    /** Reads a list such as {@code 0-3,8}. */
    private static List<Integer> cores(String list) {
        return Stream.of(list.split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMap(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                        .boxed())
                .toList();
    }

    public boolean isPinned() {
        return !server.isEmpty();
    }

    List<String> onServerCore(List<String> command) {
        return isPinned()
                ? Stream.concat(Stream.of("taskset", "-c", server), command.stream())
                        .toList()
                : command;
    }

    /** Keeps this JVM, and the programs that it starts, on the client's cores until the result is closed. */
    Closeable pinClient() throws IOException {
        moveThisProcess(client);
        return () -> moveThisProcess(all);
    }

    private void moveThisProcess(String cores) throws IOException {
        String pid = Long.toString(ProcessHandle.current().pid());
        if (isPinned() && IntStream.range(0, ATTEMPTS).noneMatch(attempt -> taskset("-a", "-p", "-c", cores, pid))) {
            throw new IOException("taskset cannot move the client to the cores " + cores + "; try --unpinned");
        }
    }

    /** For a thread of this JVM that stands in for a server. */
    public static void moveThisThread(String core) throws IOException {
        String thread = Path.of("/proc/thread-self").toRealPath().getFileName().toString();
        if (!taskset("-p", "-c", core, thread)) {
            throw new IOException("taskset cannot move a thread to core " + core);
        }
    }

    private static boolean taskset(String... arguments) {
        try {
            return new ProcessBuilder(Launch.plus(List.of("taskset"), arguments))
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    /** For the report. */
    public String description() {
        return isPinned()
                ? "the servers pinned to core " + server + ", and the client to "
                        + (client.contains(",") ? "cores " : "core ") + client
                : "nothing pinned";
    }
}
