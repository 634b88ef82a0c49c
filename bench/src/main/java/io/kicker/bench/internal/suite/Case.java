package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.channel.Protocol;
import java.util.HashMap;
import java.util.Map;

/**
 * One row to measure: a JMH benchmark method with its parameters, on one server.
 *
 * @param length how many times as long as usual its turns are; of a shot, about how many seconds it takes
 */
public record Case(
        RowKey key,
        MeasuredServer server,
        String benchmark,
        Map<String, String> parameters,
        double length,
        Rounds rounds,
        Subject subject) {
    /** What a case is meant to show. */
    public enum Subject {
        /** How fast the server can go, so a client that sets the pace earns a warning. */
        SERVER,
        /** How the server behaves under a fixed load. */
        LATENCY,
        /** How fast the code in this JVM is, and how much it allocates. */
        CLIENT,
        /** What one long call notes. It is made once in a turn, and as a rule has no warm-up. */
        SHOT
    }

    /**
     * How many turns a case gets.
     *
     * @param fewest however late the run is
     * @param stage these fewest come after those of every earlier stage
     */
    public record Rounds(int fewest, int most, int stage) {
        static final Rounds USUAL = new Rounds(3, Integer.MAX_VALUE, 0);
    }

    /** A case of size 1, which has no series or server yet. See {@link RowKey} for those words. */
    public static Case of(String test, Class<?> harness, String method) {
        var key = new RowKey(test, "", 1, "");
        String benchmark = harness.getName() + "." + method;
        return new Case(key, MeasuredServer.none(""), benchmark, Map.of(), 1, Rounds.USUAL, Subject.SERVER);
    }

    public Case in(String series) {
        return named(key.in(series), server);
    }

    /** Sets the parameter {@code protocol}, and names the series after it. */
    public Case over(Protocol protocol) {
        return with("protocol", protocol).in(protocol.name());
    }

    public Case at(long size) {
        return named(key.at(size), server);
    }

    /** Sets the size, and the parameter that holds it. */
    public Case at(String parameter, long size) {
        return with(parameter, size).at(size);
    }

    Case on(MeasuredServer other, String name) {
        return named(key.on(name), other);
    }

    private Case named(RowKey newKey, MeasuredServer newServer) {
        return new Case(newKey, newServer, benchmark, parameters, length, rounds, subject);
    }

    /** Sets a {@code @Param}. Each that has several values must be set. */
    public Case with(String parameter, Object value) {
        var more = new HashMap<>(parameters);
        more.put(parameter, value instanceof Enum<?> constant ? constant.name() : value.toString());
        return new Case(key, server, benchmark, Map.copyOf(more), length, rounds, subject);
    }

    public Case longer(double factor) {
        return new Case(key, server, benchmark, parameters, factor, rounds, subject);
    }

    /** For a case that is quick to set up. Short turns scatter no more than long ones, so it is better to have more. */
    public Case inShortTurns() {
        return longer(0.4);
    }

    public Case inAtMost(int most) {
        return in(new Rounds(Math.min(rounds.fewest(), most), most, rounds.stage()));
    }

    /** For a figure that is known to scatter. */
    public Case inAtLeast(int fewest) {
        return in(new Rounds(fewest, rounds.most(), rounds.stage()));
    }

    public Case inStage(int stage) {
        return in(new Rounds(rounds.fewest(), rounds.most(), stage));
    }

    private Case in(Rounds other) {
        return new Case(key, server, benchmark, parameters, length, other, subject);
    }

    public Case atFixedPace() {
        return showing(Subject.LATENCY);
    }

    public Case ofClient() {
        return showing(Subject.CLIENT);
    }

    public Case shotOf(double expectedSeconds) {
        return longer(expectedSeconds).showing(Subject.SHOT);
    }

    public boolean isShot() {
        return subject == Subject.SHOT;
    }

    private Case showing(Subject other) {
        return new Case(key, server, benchmark, parameters, length, rounds, other);
    }
}
