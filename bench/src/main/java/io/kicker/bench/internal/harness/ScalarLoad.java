package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.driver.Doubles;
import io.kicker.bench.internal.driver.LoadClient;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Checked gets, puts and updates of scalar records, through {@link LoadClient}s on one thread. It allocates nothing. */
public final class ScalarLoad {
    /** Opens another connection to the records. */
    @FunctionalInterface
    interface Connector {
        LoadClient open(LoadClient.RequestKind kind) throws IOException;
    }

    private final List<String> names;
    private final LoadClient writer;
    private final LoadClient reader;
    private final Subscriber[] subscribers;
    private long stamp = ScalarValues.firstStamp();
    // Kept, since a method reference is allocated each time that it is evaluated.
    private final IntToDoubleFunction values = this::newest;
    private final LoadClient.Receiver checker = this::check;

    ScalarLoad(List<String> names, int subscriberCount, Connector connector) throws IOException {
        this.names = names;
        writer = connector.open(LoadClient.RequestKind.WRITE);
        reader = connector.open(LoadClient.RequestKind.READ);
        subscribers = new Subscriber[subscriberCount];
        writer.write(values);
        for (int i = 0; i < subscriberCount; i++) {
            subscribers[i] = new Subscriber(connector.open(LoadClient.RequestKind.SUBSCRIBE));
            subscribers[i].catchUp();
        }
    }

    /** Reads all the records at once. */
    public void get() throws IOException {
        reader.exchange(checker);
    }

    /** Writes all the records at once, and waits for completion and for every subscriber to have every new value. */
    public void put() throws IOException {
        stamp++;
        writer.write(values);
        for (Subscriber subscriber : subscribers) {
            subscriber.catchUp();
        }
    }

    private double newest(int channel) {
        return ScalarValues.value(stamp, channel);
    }

    private void check(int channel, Doubles value) throws IOException {
        WrongReply.check(names.get(channel), value.at(0), newest(channel));
    }

    /** A server may repeat the value that a monitor last had. */
    private final class Subscriber implements LoadClient.Receiver {
        private final LoadClient load;
        private final double[] latest = new double[names.size()];
        private int behind;

        Subscriber(LoadClient load) {
            this.load = load;
            Arrays.fill(latest, Double.NaN);
        }

        void catchUp() throws IOException {
            behind = latest.length;
            while (behind > 0) {
                load.takeUpdate(this);
            }
        }

        @Override
        public void accept(int channel, Doubles update) throws IOException {
            double value = update.at(0);
            if (value != latest[channel]) {
                WrongReply.check(names.get(channel), value, newest(channel));
                latest[channel] = value;
                behind--;
            }
        }
    }
}
