package io.kicker.models.internal.vsystem;

import io.kicker.models.Metric;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.List;
import java.util.function.Consumer;

/** The paper's three tests. */
final class Experiments {
    private static final int WIRE_CALLS = 2000;
    private static final int UPDATES = 3000;

    /** Asynchronous calls outstanding at once, which bounds the memory of a long run. */
    private static final int MAX_OUTSTANDING = 20_000;

    private final Simulation simulation;
    private final Stations stations;
    private int started;
    private int finished;

    private Experiments(Simulation simulation, Values values) {
        this.simulation = simulation;
        stations = new Stations(simulation, values);
    }

    static List<Metric> remoteAccess(Simulation simulation, Values values) {
        var run = new Experiments(simulation, values);
        int calls = values.integer("calls");
        double elapsed = run.call(values, calls);
        Stations.Station client = run.stations.client;
        int replyBytes = client.messagesReceived == 0 ? 0 : values.integer("reply_bytes");
        double kilobytes = calls * (values.number("request_bytes") + replyBytes) / 1e3;
        return List.of(
                new Metric("elapsed", elapsed, "s"),
                new Metric("client_cpu_time", client.chargedSeconds, "s"),
                new Metric("call_rate", calls / elapsed, "1/s"),
                new Metric("messages_sent", client.messagesSent, "count"),
                new Metric("messages_received", client.messagesReceived, "count"),
                new Metric("payload_per_second", kilobytes / elapsed, "kB/s"),
                new Metric("payload_per_cpu_second", kilobytes / client.chargedSeconds, "kB/s"));
    }

    /** Any number of stations may share the load, so the wire is the only resource. It carries one mean call. */
    static List<Metric> wireLimit(Simulation simulation, Values values) {
        double onWire = wireSecondsPerCall(new Simulation(simulation.seed()), values);
        double interval = onWire / values.number("load");
        simulation.resource("ethernet").use(onWire, () -> {});
        simulation.advanceTo(interval);
        return List.of(new Metric("call_rate", 1 / interval, "1/s"));
    }

    private static double wireSecondsPerCall(Simulation simulation, Values values) {
        var run = new Experiments(simulation, values);
        if (values.text("op").equals("notify")) {
            MessagePacker updates = run.stations.values(values.text("mode").equals("async"), 0);
            run.repeat(WIRE_CALLS, WIRE_CALLS, done -> updates.post(values.integer("update_bytes"), done));
        } else {
            run.call(values, WIRE_CALLS);
        }
        return run.stations.ethernet.meter().busyShare() * simulation.now() / WIRE_CALLS;
    }

    static List<Metric> display(Simulation simulation, Values values) {
        var run = new Experiments(simulation, values);
        MessagePacker updates = run.stations.values(true, values.number("flush_s"));
        int bytes = (int) values.number("update_bytes", usualUpdateBytes(values));
        for (int update = 0; update < UPDATES; update++) {
            simulation.after(update / values.number("updates_per_s"), () -> updates.post(bytes, () -> run.finished++));
        }
        simulation.runUntil(() -> run.finished == UPDATES);
        return List.of(
                new Metric("updates_per_message_sent", (double) UPDATES / run.stations.server.messagesSent, "ratio"));
    }

    /** Vaccess sends values, so its size hardly depends on the widget. X11 sends the drawing. */
    private static int usualUpdateBytes(Values values) {
        boolean x11 = values.text("protocol").equals("x11");
        return switch (values.text("widget")) {
            case "text" -> x11 ? 48 : 85;
            case "bar" -> x11 ? 81 : 168;
            default -> x11 ? 375 : 168;
        };
    }

    /** Makes the calls, and returns how long the client took over them. */
    private double call(Values values, int count) {
        boolean get = values.text("op").equals("rget");
        boolean async = values.text("mode").equals("async");
        int requestBytes = values.integer("request_bytes");
        MessagePacker calls = stations.calls(async, get ? 0 : stations.call);
        if (async && !get) {
            // With no reply to wait for, the client has finished when its last message has left.
            repeat(count, MAX_OUTSTANDING, done -> calls.post(requestBytes, done));
            return calls.lastSent();
        }
        int replyBytes = values.integer("reply_bytes");
        MessagePacker replies = get ? stations.values(async, 0) : stations.receipts();
        repeat(
                count,
                async ? MAX_OUTSTANDING : 1,
                done -> calls.post(requestBytes, () -> replies.post(replyBytes, done)));
        return simulation.now();
    }

    private void repeat(int count, int atOnce, Consumer<Runnable> work) {
        for (int i = 0; i < Math.min(count, atOnce); i++) {
            start(count, work);
        }
        simulation.runUntil(() -> finished == count);
    }

    private void start(int count, Consumer<Runnable> work) {
        if (started < count) {
            started++;
            work.accept(() -> {
                finished++;
                start(count, work);
            });
        }
    }
}
