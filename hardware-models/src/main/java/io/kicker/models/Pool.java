package io.kicker.models;

import java.util.ArrayDeque;

/** A stock that work draws on and gives back, such as buffers. Work that finds too little waits its turn. */
public final class Pool {
    private final Meter meter;
    private final double size;
    private final ArrayDeque<Claim> queue = new ArrayDeque<>();
    private double taken;
    private int holders;

    private record Claim(double amount, Runnable then) {}

    Pool(Meter meter, double size) {
        this.meter = meter;
        this.size = size;
        meter.capacity.add(size);
    }

    /**
     * Waits until an amount is free, takes it, and goes on.
     *
     * @throws IllegalStateException if {@link Resource#MAX_QUEUE} claims are waiting
     */
    public void take(double amount, Runnable then) {
        if (!(amount >= 0 && amount <= size)) {
            throw new IllegalArgumentException(meter.name() + " has " + size + ", so it cannot give " + amount);
        }
        if (queue.isEmpty() && fits(amount)) {
            grant(amount, then);
        } else {
            meter.enqueue(queue.size());
            queue.add(new Claim(amount, then));
        }
    }

    /** Returns what one {@link #take} took. */
    public void give(double amount) {
        holders--;
        taken -= amount;
        meter.used.add(-amount);
        for (Claim next = queue.peek(); next != null && fits(next.amount()); next = queue.peek()) {
            queue.remove();
            meter.queue.add(-1);
            grant(next.amount(), next.then());
        }
    }

    private boolean fits(double amount) {
        // Rounding may leave a trace in an empty pool's count.
        return holders == 0 || taken + amount <= size;
    }

    private void grant(double amount, Runnable then) {
        holders++;
        taken += amount;
        meter.used.add(amount);
        then.run();
    }

    /** How many claims have been granted and not returned. */
    public int holders() {
        return holders;
    }

    public Meter meter() {
        return meter;
    }
}
