package io.kicker.client;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** Writes down what a monitor says: each value as text, and the other events by name. */
class Recorder implements Listener {
    final List<String> events = new CopyOnWriteArrayList<>();
    volatile Value last;

    static void until(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Site.PATIENCE)
                .until(condition);
    }

    @Override
    public void update(Value value) {
        last = value;
        events.add(value.isEnum() ? value.asString() : value.content().toString());
    }

    @Override
    public void disconnected() {
        events.add("disconnected");
    }

    @Override
    public void failed(ClientException failure) {
        events.add(failure.reason().name());
    }

    void awaitLast(String event) {
        until(() -> !events.isEmpty() && events.get(events.size() - 1).equals(event));
    }
}
