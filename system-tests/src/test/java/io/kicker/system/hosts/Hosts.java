package io.kicker.system.hosts;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Hosts on a switch, each a network namespace made here, with no route to anything else. It needs Linux, iproute2 and
 * util-linux, but not root. The namespaces have no names, and last only as long as the processes in them.
 */
final class Hosts implements AutoCloseable {
    private static final List<String> HOLD = List.of("sh", "-c", "echo holding; exec cat");

    private final Path folder;
    private final List<Program> programs = new ArrayList<>();
    private final Program switchHolder;
    private int count;

    /** Skips the test where namespaces cannot be made. */
    Hosts(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("nsswitch.conf"), "passwd: files\nhosts: files\n");
        name(Map.of());
        List<String> unshare = List.of("unshare", "--user", "--map-root-user", "--net");
        try {
            start(
                            Map.of(),
                            unshare,
                            List.of(
                                    "sh",
                                    "-ec",
                                    "ip link add name br0 type bridge; ip link add name v0 type veth peer name v1; nsenter --version"))
                    .succeed();
        } catch (UncheckedIOException | AssertionError e) {
            abort("network namespaces cannot be made here: " + e.getMessage());
        }
        switchHolder = start(Map.of(), unshare, HOLD).await("holding");
        onSwitch("ip link add name br0 type bridge; ip link set br0 up").succeed();
    }

    /** A host that is plugged in, with these addresses, each in a subnet of 256. */
    Host add(String... addresses) {
        Program holder = start(Map.of(), enter(switchHolder), List.of("unshare", "--net", "--mount"), HOLD)
                .await("holding");
        String port = "port" + ++count;
        onSwitch("ip link add name " + port + " type veth peer name eth0 netns " + holder.pid() + "; ip link set "
                        + port + " master br0 up")
                .succeed();
        var host = new Host(this, holder, port);
        host.shell(
                "ip link set lo up; mount --bind hosts /etc/hosts; [ ! -e /etc/nsswitch.conf ] || mount --bind nsswitch.conf /etc/nsswitch.conf");
        host.setAddresses(addresses);
        return host;
    }

    /** Sets the address of each host name, on all hosts. */
    void name(Map<String, String> addresses) throws IOException {
        var lines = new StringBuilder("127.0.0.1 localhost\n");
        addresses.forEach((name, address) ->
                lines.append(address).append(' ').append(name).append('\n'));
        Files.writeString(folder.resolve("hosts"), lines);
    }

    /** Writes a file where all programs start. */
    void write(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
    }

    Program onSwitch(String script) {
        return start(Map.of(), enter(switchHolder), List.of("sh", "-ec", script));
    }

    Program startIn(Program holder, Map<String, String> variables, List<String> command) {
        return start(variables, enter(holder), List.of("--mount", "--wd=" + folder), command);
    }

    private static List<String> enter(Program holder) {
        return List.of(
                "nsenter", "--target", String.valueOf(holder.pid()), "--user", "--preserve-credentials", "--net");
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // it is only read
    private Program start(Map<String, String> variables, List<String>... parts) {
        var builder = new ProcessBuilder(Stream.of(parts).flatMap(List::stream).toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("EPICS_CA") || name.startsWith("EPICS_PVA"));
        builder.environment().merge("PATH", "/usr/sbin:/sbin", (path, more) -> path + ":" + more);
        builder.environment().putAll(variables);
        var program = new Program(builder.directory(folder.toFile()));
        programs.add(program);
        return program;
    }

    @Override
    public void close() {
        programs.forEach(Program::kill);
    }
}
