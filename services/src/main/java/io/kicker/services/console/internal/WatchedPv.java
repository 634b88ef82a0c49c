package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.text.Printable;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One PV of one page. It holds only the newest update. The IOC's threads call the listener and the subscriber, and
 * the page's session the rest.
 */
final class WatchedPv implements Channel.Listener, Channel.Subscriber {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedPv.class);

    /** A large array or image takes long to cut down, so the next waits this many times as long. */
    private static final int PAUSE_FACTOR = 3;

    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final String name;
    private final BrowserUser visitor;
    private final Sample newest = new Sample();
    private boolean hasValue;
    private boolean changed;
    private volatile boolean mustOpen = true;
    private @Nullable Channel channel;
    private Channel.@Nullable Subscription subscription;
    private boolean detailed;
    private String toldState = "";
    private long notBefore = System.nanoTime();

    WatchedPv(String name, BrowserUser visitor) {
        this.name = name;
        this.visitor = visitor;
    }

    /** Says how much of the PV the page wants, and has its present state sent again. */
    synchronized void want(boolean inDetail) {
        detailed = inDetail;
        changed = hasValue;
        toldState = "";
    }

    /** Tries again if the PV was not there or not readable, since it may be by now. */
    void retry() {
        if (channel == null) {
            mustOpen = true;
        }
    }

    /** What the page has not been told yet, if anything. */
    @Nullable
    Map<String, Object> nextMessage() {
        try {
            if (mustOpen) {
                mustOpen = false;
                reopen();
            }
            Channel open = channel;
            if (open != null && open.rights().canRead()) {
                return subscription == null ? state("service") : reading(open);
            }
        } catch (RuntimeException e) {
            LOG.debug("{} cannot be watched", Printable.quote(name), e);
        }
        close();
        // The page is not told whether a PV is missing or forbidden.
        return state("unavailable");
    }

    private void reopen() {
        close();
        Channel opened = visitor.open(name, this);
        channel = opened;
        if (opened != null && opened.rights().canRead() && opened.describe().kind() != Description.Kind.SERVICE) {
            subscription = opened.monitor(Events.VALUE | Events.ALARM | Events.PROPERTY, Request.DEFAULT, this);
        }
    }

    private @Nullable Map<String, Object> state(String state) {
        boolean told = state.equals(toldState);
        toldState = state;
        return told ? null : Json.object("name", name, "kind", state);
    }

    private @Nullable Map<String, Object> reading(Channel open) {
        long start = System.nanoTime();
        Sample taken;
        synchronized (this) {
            if (!changed || start - notBefore < 0) {
                return null;
            }
            changed = false;
            taken = new Sample().copyFrom(newest);
        }
        toldState = "";
        // Outside this lock, because the metadata needs the record's, under which updates arrive.
        Map<String, Object> reading = Readings.of(name, open, taken, detailed);
        long end = System.nanoTime();
        notBefore = end + Math.min(PAUSE_FACTOR * (end - start), LONGEST_PAUSE_NANOS);
        return reading;
    }

    void close() {
        if (subscription != null) {
            subscription.close();
            subscription = null;
        }
        if (channel != null) {
            channel.close();
            channel = null;
        }
        synchronized (this) {
            hasValue = false;
            changed = false;
            newest.clear();
        }
    }

    @Override
    public synchronized void update(Sample sample) {
        newest.copyFrom(sample);
        hasValue = true;
        changed = true;
    }

    @Override
    public void rightsChanged() {
        mustOpen = true;
    }

    @Override
    public void removed() {
        mustOpen = true;
    }
}
