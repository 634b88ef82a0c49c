package io.kicker.client.shared;

import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that was found out about one PV.
 *
 * @param name without {@code ca://} or {@code pva://}
 * @param bystanders when nobody has the name, the pvAccess servers that showed themselves all the same
 */
public record Diagnosis(
        String name, String user, Network network, List<Trial> trials, List<InetSocketAddress> bystanders) {

    /** The worst that was found. */
    public enum Verdict {
        NOT_FOUND,
        UNREACHABLE,
        DUPLICATE,
        UNREADABLE,
        OK
    }

    /**
     * How one protocol fared.
     *
     * @param recordFound when nobody has the name, whether somebody has the part before its dot
     * @param overTcpOnly when nobody has the name, those of the listed hosts that have it when asked over TCP
     */
    public record Trial(
            Protocol protocol,
            List<Setting> settings,
            List<Search> searches,
            List<Server> servers,
            boolean recordFound,
            List<InetSocketAddress> overTcpOnly) {

        /** Each server once, however many addresses it answered from. */
        public List<Server> distinctServers() {
            return servers.stream().filter(server -> server.sameAs() == null).toList();
        }
    }

    /** A variable in force, which was either set or has its default. */
    public record Setting(String variable, String value, boolean set) {}

    /**
     * The search at one address.
     *
     * @param place the address, after its host's name if it was given by one
     * @param origin why it is searched
     * @param problem why nothing could be sent there
     * @param answers where those who answered said to connect
     */
    public record Search(
            String place,
            boolean overTcp,
            String origin,
            @Nullable String problem,
            List<InetSocketAddress> answers) {}

    /**
     * What came of connecting to one who answered.
     *
     * @param sameAs an earlier address of the same server
     * @param rights null if it did not connect, or does not say
     * @param problem why it did not connect, or else why it could not be read
     */
    public record Server(
            InetSocketAddress address,
            @Nullable InetSocketAddress sameAs,
            boolean connected,
            @Nullable Rights rights,
            @Nullable String problem) {}

    /**
     * Searches for a second, or until the time-out if nobody answers, then connects to each who did, and reads.
     *
     * @throws IllegalArgumentException if no PV can have the name, or a variable is bad
     */
    public static Diagnosis of(String pv, Network network, String user, Duration timeout) throws InterruptedException {
        try (var diagnoser = new Diagnoser(pv, network, user, timeout)) {
            return diagnoser.run();
        }
    }

    public Verdict verdict() {
        if (servers().findAny().isEmpty()) {
            return Verdict.NOT_FOUND;
        } else if (servers().anyMatch(server -> !server.connected())) {
            return Verdict.UNREACHABLE;
        } else if (trials.stream().anyMatch(trial -> trial.distinctServers().size() > 1)) {
            return Verdict.DUPLICATE;
        }
        return servers().anyMatch(server -> server.problem() != null) ? Verdict.UNREADABLE : Verdict.OK;
    }

    /** What to try next, the likeliest first. */
    public List<String> advice() {
        return Advice.on(this);
    }

    Stream<Server> servers() {
        return trials.stream().flatMap(trial -> trial.servers().stream());
    }
}
