package io.kicker.bench.internal.harness;

import io.kicker.client.Batch;
import io.kicker.client.ClientException;
import io.kicker.client.Listener;
import io.kicker.client.Value;
import io.kicker.pvdata.Array;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Monitors on records that one thread writes {@link ScalarValues} to, with rising stamps. A server may skip or repeat a
 * value, but not go back or invent one, and the newest must arrive. An array has the value at both ends.
 */
public final class Subscribers {
    private final long firstStamp;
    private final int elements;
    private final LongConsumer onUpdate;
    private final LongAdder updates = new LongAdder();
    private volatile Awaited awaited;
    private volatile @Nullable RuntimeException failure;

    /** The newest stamp, and a count of the monitors that have yet to show it. */
    private record Awaited(long stamp, CountDownLatch monitors) {}

    /** {@code onUpdate} gets the stamp of each change, on any thread. */
    public Subscribers(long firstStamp, int elements, LongConsumer onUpdate) {
        this.firstStamp = firstStamp;
        this.elements = elements;
        this.onUpdate = onUpdate;
        awaited = new Awaited(firstStamp, new CountDownLatch(0));
    }

    /** Subscribes to records that hold the first stamp, and waits for their values. */
    public void subscribe(Batch records) throws InterruptedException {
        expect(firstStamp, records.names().size());
        records.monitor(Harness.READ, Watcher::new);
        awaitNewest();
    }

    /** To be called before each write, with the number of monitors that it will reach. */
    public void expect(long stamp, int monitors) {
        check();
        awaited = new Awaited(stamp, new CountDownLatch(monitors));
    }

    public void awaitNewest() throws InterruptedException {
        check();
        CountDownLatch monitors = awaited.monitors();
        if (!monitors.await(Harness.TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            throw new WrongReply("the last value did not reach " + monitors.getCount() + " of the monitors");
        }
        check();
    }

    /** How many changes have arrived in all. */
    public long updates() {
        return updates.sum();
    }

    private void check() {
        RuntimeException first = failure;
        if (first != null) {
            throw first;
        }
    }

    private void fail(RuntimeException cause) {
        failure = cause;
        for (CountDownLatch monitors = awaited.monitors(); monitors.getCount() > 0; ) {
            monitors.countDown();
        }
    }

    /** One monitor. */
    private final class Watcher implements Listener {
        private final int channel;
        private long latest = firstStamp - 1;

        Watcher(int channel) {
            this.channel = channel;
        }

        @Override
        public void update(Value value) {
            try {
                take(value.name(), elements == 1 ? value.asDouble() : ends(value));
            } catch (RuntimeException e) {
                fail(e);
            }
        }

        private double ends(Value value) {
            Array array = value.asArray();
            WrongReply.check(value.name() + "'s length", array.length(), elements);
            WrongReply.check(value.name() + "'s last element", array.getDouble(elements - 1), array.getDouble(0));
            return array.getDouble(0);
        }

        private void take(String name, double value) {
            Awaited newest = awaited;
            long stamp = (long) value;
            if (value != ScalarValues.value(stamp, channel)
                    || stamp < Math.max(latest, firstStamp)
                    || stamp > newest.stamp()) {
                throw new WrongReply(name + " went from " + ScalarValues.value(latest, channel) + " to " + value);
            }
            if (stamp > latest) {
                latest = stamp;
                if (stamp > firstStamp) {
                    updates.increment();
                    onUpdate.accept(stamp);
                }
                if (stamp == newest.stamp()) {
                    newest.monitors().countDown();
                }
            }
        }

        @Override
        public void disconnected() {
            fail(new IllegalStateException("a subscriber lost its connection"));
        }

        @Override
        public void failed(ClientException cause) {
            fail(cause);
        }
    }
}
