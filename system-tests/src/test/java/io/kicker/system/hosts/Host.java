package io.kicker.system.hosts;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kicker.cli.internal.Main;
import io.kicker.system.Jvm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One of the {@link Hosts}, and the cable to it. */
final class Host {
    private final Hosts hosts;
    private final Program holder;
    private final String port;
    private final Map<String, String> variables = new HashMap<>();

    Host(Hosts hosts, Program holder, String port) {
        this.hosts = hosts;
        this.holder = holder;
        this.port = port;
    }

    /** Sets a variable for the programs that start from now on. */
    Host set(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    /** Sets {@code EPICS_CA_} and {@code EPICS_PVA_} variables that end alike. */
    Host setBoth(String suffix, String value) {
        return set("EPICS_CA_" + suffix, value).set("EPICS_PVA_" + suffix, value);
    }

    Program start(String... command) {
        return hosts.startIn(holder, variables, List.of(command));
    }

    Program kicker(String... args) {
        return java(Main.class, args);
    }

    Program java(Class<?> main, String... args) {
        var command = Jvm.command(List.of("-XX:+UseSerialGC", "-XX:-UsePerfData"), main.getName(), args);
        return hosts.startIn(holder, variables, command);
    }

    /** Python, with p4p, which is PVXS. */
    Program python(String script) {
        return start(
                Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set"),
                "-u",
                "-c",
                script);
    }

    void shell(String script) {
        start("sh", "-ec", script).succeed();
    }

    /** With none, the host has no network but loopback. */
    void setAddresses(String... addresses) {
        var script = new StringBuilder("ip address flush dev eth0;");
        for (String address : addresses) {
            script.append("ip address add ").append(address).append("/24 broadcast + dev eth0;");
        }
        shell(script + "ip link set eth0 " + (addresses.length == 0 ? "down" : "up"));
    }

    /** The switch drops all to and from the host, which sees nothing wrong with its own link. */
    void cutOff() {
        hosts.onSwitch("ip link set " + port + " nomaster").succeed();
    }

    void rejoin() {
        hosts.onSwitch("ip link set " + port + " master br0").succeed();
    }

    /** The switch drops this share of packets each way, at random. Skips the test on a kernel that cannot. */
    void losePackets(double share) {
        // Classic BPF, which more kernels have than netem: load a random number, and pass if it is above the bound.
        String filter =
                " bpf da bytecode '4,32 0 0 4294963256,37 1 0 " + (long) (share * (1L << 32)) + ",6 0 0 2,6 0 0 0'";
        Program tc = hosts.onSwitch("tc qdisc add dev " + port
                + " clsact; for way in ingress egress; do tc filter add dev " + port + " $way" + filter + "; done");
        assumeTrue(tc.status() == 0, () -> "packets cannot be dropped here: " + tc.output());
    }

    void stopLosingPackets() {
        hosts.onSwitch("tc qdisc delete dev " + port + " clsact").succeed();
    }
}
