package io.kicker.bench.internal.suite;

import io.kicker.bench.internal.result.Key;
import io.kicker.bench.internal.server.Server;
import java.util.HashMap;
import java.util.Map;

/**
 * One row to measure: a JMH benchmark method with its parameters, on one server.
 *
 * @param length how many times as long as usual its turns are
 */
public record Case(
        Key key, Server server, String benchmark, Map<String, String> parameters, double length, Subject subject) {

    /** What a case is meant to show. */
    public enum Subject {
        /** How fast the server can go, so a client that sets the pace earns a warning. */
        SERVER,
        /** How the server behaves under a fixed load. */
        LATENCY,
        /** How fast the code in this JVM is, and how much it allocates. */
        CLIENT
    }

    /** See {@link Key} for the first three. */
    public static Case of(String test, String series, long size, Server server, Class<?> harness, String method) {
        var key = new Key(test, series, size, server.name());
        return new Case(key, server, harness.getName() + "." + method, Map.of(), 1, Subject.SERVER);
    }

    /** Sets a {@code @Param}. Each that has several values must be set. */
    public Case with(String parameter, Object value) {
        var more = new HashMap<>(parameters);
        more.put(parameter, value instanceof Enum<?> constant ? constant.name() : value.toString());
        return new Case(key, server, benchmark, Map.copyOf(more), length, subject);
    }

    public Case longer(double factor) {
        return new Case(key, server, benchmark, parameters, factor, subject);
    }

    public Case atFixedPace() {
        return new Case(key, server, benchmark, parameters, length, Subject.LATENCY);
    }

    public Case ofClient() {
        return new Case(key, server, benchmark, parameters, length, Subject.CLIENT);
    }
}
