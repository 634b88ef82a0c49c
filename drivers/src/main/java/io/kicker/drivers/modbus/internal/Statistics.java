package io.kicker.drivers.modbus.internal;

import io.kicker.ioc.port.PortView.Counter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** What a Modbus port counts and times. Any thread may use it. Times are in milliseconds. */
final class Statistics {
    static final int BINS = 200;

    /** They are run on the line's loop after each transaction. */
    final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    private final long[] counts = new long[Counter.values().length];
    private final int[] histogram = new int[BINS];
    private int reads;
    private int writes;
    private int errors;
    private int lastTime;
    private int longestTime;
    private int binTime = 1;
    private boolean isHistogramOn;

    synchronized void succeeded(boolean wrote, long nanos) {
        reads += wrote ? 0 : 1;
        writes += wrote ? 1 : 0;
        lastTime = (int) ((nanos + 500_000) / 1_000_000);
        longestTime = Math.max(longestTime, lastTime);
        if (isHistogramOn) {
            histogram[Math.min(BINS - 1, lastTime / binTime)]++;
        }
    }

    synchronized void failed() {
        errors++;
    }

    void announce() {
        listeners.forEach(Runnable::run);
    }

    @SuppressWarnings("EnumOrdinal") // only ever compared within one run
    synchronized void add(Counter counter, int amount) {
        counts[counter.ordinal()] += amount;
    }

    @SuppressWarnings("EnumOrdinal") // as above
    synchronized long count(Counter counter) {
        return counts[counter.ordinal()];
    }

    synchronized int reads() {
        return reads;
    }

    synchronized int writes() {
        return writes;
    }

    synchronized int errors() {
        return errors;
    }

    synchronized int lastTime() {
        return lastTime;
    }

    synchronized int longestTime() {
        return longestTime;
    }

    synchronized int binTime() {
        return binTime;
    }

    synchronized void setBinTime(int millis) {
        binTime = Math.max(1, millis);
        Arrays.fill(histogram, 0);
    }

    synchronized boolean isHistogramOn() {
        return isHistogramOn;
    }

    synchronized void switchHistogram(boolean on) {
        if (on && !isHistogramOn) {
            Arrays.fill(histogram, 0);
        }
        isHistogramOn = on;
    }

    synchronized int[] histogram() {
        return histogram.clone();
    }

    synchronized int[] timeAxis() {
        return IntStream.range(0, BINS).map(bin -> bin * binTime).toArray();
    }
}
