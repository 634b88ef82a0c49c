package io.kicker.ca.internal.server;

import io.kicker.channel.Description;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.server.StoredPv;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A PV with an alarm to acknowledge, whose puts a test can finish one by one. */
final class FakePv extends StoredPv {
    /** While this is set, each blocking put leaves a future in {@link #unfinished}. */
    volatile boolean slow;

    final Queue<CompletableFuture<Void>> unfinished = new ArrayDeque<>();
    volatile int closes;

    private Severity unacknowledged = Severity.MAJOR;
    private boolean transients = true;

    FakePv(Description description, Object initial) {
        super(description, initial);
    }

    void raise(Alarm alarm) {
        post(Events.ALARM, sample -> sample.setAlarm(alarm));
    }

    @Override
    protected synchronized CompletionStage<Void> completionOf(Request request) {
        if (!slow || !request.blocks()) {
            return DONE;
        }
        var completion = new CompletableFuture<Void>();
        unfinished.add(completion);
        return completion;
    }

    @Override
    public synchronized void close() {
        closes = closes + 1;
    }

    @Override
    public Severity unacknowledged() {
        return unacknowledged;
    }

    @Override
    public boolean transientsNeedAcknowledging() {
        return transients;
    }

    @Override
    public void acknowledge(Severity severity) {
        if (!unacknowledged.exceeds(severity)) {
            unacknowledged = Severity.NO_ALARM;
        }
    }

    @Override
    public void setTransientsNeedAcknowledging(boolean needed) {
        transients = needed;
    }
}
