package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Failure;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What Channel Access and pvAccess links have in common. Neither ever waits for the other end: a read gives the last
 * update, and a write is sent once the record's lock has been released.
 */
abstract class PvLink extends RecordLink {
    /** The digits after the point with which Base writes a number as text when it has no record to ask. */
    static final int USUAL_PRECISION = 6;

    /** As through any link, a value is cut to fit its target. */
    static final Request PUT = Request.DEFAULT.withOption("whole", "false");

    static final Request WAITING_PUT = PUT.withOption("block", "true");

    final LinkSite site;

    private final LinkTargets targets;
    private final LinkTarget.Key key;
    private final String field;
    private final LinkSpec.Mode mode;
    private final long serial;
    private volatile @Nullable LinkTarget target;
    private volatile boolean closed;
    private volatile boolean failing;
    private boolean wasConnected;
    private @Nullable LinkUpdate whole;
    private @Nullable LinkUpdate selected;
    private @Nullable LinkWorkQueue writes;

    /** The field is the part of the PV that is meant, as {@link LinkUpdate#select} takes it. */
    PvLink(LinkSite site, LinkTargets targets, LinkTarget.Key key, String field, LinkSpec.Mode mode) {
        super(site.spec());
        this.site = site;
        this.targets = targets;
        this.key = key;
        this.field = field;
        this.mode = mode;
        serial = targets.nextSerial();
    }

    final DbRecord owner() {
        return site.owner();
    }

    final LinkTarget.Key key() {
        return key;
    }

    /** Of the links to one PV, those with lower numbers process their records first. */
    int order() {
        return 0;
    }

    /** Settles the order of links that are otherwise level. */
    final long serial() {
        return serial;
    }

    /** Whether its record is processed under one lock with those of the PV's other atomic links. */
    boolean isAtomic() {
        return false;
    }

    final boolean isClosed() {
        return closed;
    }

    final @Nullable LinkTarget target() {
        return target;
    }

    final void setTarget(LinkTarget value) {
        target = value;
    }

    @Override
    public final void start() {
        owner().afterUnlock(() -> targets.attach(this));
    }

    @Override
    public final void close() {
        closed = true;
        owner().afterUnlock(() -> targets.detach(this));
    }

    /** Hears that the target has a new value or is lost. It takes the lock itself. */
    final void notice() {
        owner().locked(record -> {
            if (closed) {
                return;
            }
            if (wasConnected != isConnected()) {
                wasConnected = !wasConnected;
                site.field().connectionChanged(record);
                connectionChanged();
            }
            boolean follows = mode == LinkSpec.Mode.CP || (mode == LinkSpec.Mode.CPP && record.isPassive());
            if (follows && key.reads()) {
                record.processWhenFree();
            }
        });
    }

    void connectionChanged() {}

    /** The plain value that the link stands for; null if it is not connected, or the PV has no such thing. */
    @SuppressWarnings("ReferenceEquality") // it asks whether there is news, not whether the value differs
    final @Nullable LinkUpdate present() {
        LinkTarget shared = target;
        LinkUpdate latest = shared == null ? null : shared.latest();
        if (latest != whole) {
            whole = latest;
            selected = latest == null ? null : latest.select(field);
        }
        return selected;
    }

    @Override
    public final boolean isConnected() {
        LinkTarget shared = target;
        return shared != null && shared.latest() != null;
    }

    final boolean canWrite() {
        LinkTarget shared = target;
        LinkChannel channel = shared == null ? null : shared.channel();
        return channel != null && isConnected() && channel.canWrite();
    }

    @Override
    public final ScalarType type() {
        LinkUpdate update = present();
        return update == null ? ScalarType.DOUBLE : update.sample().type();
    }

    @Override
    public final int capacity() {
        LinkUpdate update = present();
        if (update == null || !update.sample().isArray()) {
            return update == null ? 0 : 1;
        }
        return Math.max(
                Objects.requireNonNull(target).capacity(),
                update.sample().getArray().length());
    }

    @Override
    public final @Nullable Metadata metadata() {
        LinkUpdate update = present();
        return update == null ? null : update.metadata();
    }

    @Override
    public final boolean readTime(Sample into) {
        LinkUpdate update = present();
        if (update != null) {
            into.setTime(update.sample().epochNanos(), update.sample().userTag());
        }
        return update != null;
    }

    /** A value as a field that is like the update takes it. It may change the sample. */
    static Object fit(Sample value, LinkUpdate like, int capacity) {
        ScalarType type = like.label() != null && value.type() == ScalarType.STRING
                ? ScalarType.STRING
                : like.sample().type();
        if (like.sample().isArray()) {
            return Conversions.toArray(value, type, capacity > 0 ? capacity : Integer.MAX_VALUE, USUAL_PRECISION);
        }
        boolean empty = value.isArray() && value.getArray().length() == 0;
        return empty
                ? Array.empty(type)
                : Conversions.toScalar(value, type, USUAL_PRECISION).value();
    }

    /**
     * Queues an operation. A record that does not wait for it cannot hear of a refusal, so that is logged.
     *
     * @return complete when the other end has answered; failed if it refused, or the link was lost first
     */
    final CompletionStage<?> send(Function<LinkChannel, CompletionStage<?>> operation, boolean awaited) {
        var done = new CompletableFuture<Void>();
        writes = writes == null ? new LinkWorkQueue(new LinkExecutor(owner(), () -> 1)) : writes;
        if (writes.add(() -> attempt(operation).whenComplete((result, failure) -> conclude(done, failure)), awaited)) {
            countFailure(false);
        }
        return done;
    }

    final void countFailure(boolean refused) {
        owner().engine().failedLinkWrites(refused).increment();
    }

    private CompletionStage<?> attempt(Function<LinkChannel, CompletionStage<?>> operation) {
        try {
            LinkChannel channel = Objects.requireNonNull(target).channel();
            return channel == null
                    ? CompletableFuture.failedStage(new IllegalStateException("the link has been changed"))
                    : operation.apply(channel);
        } catch (RuntimeException refused) {
            return CompletableFuture.failedStage(refused);
        }
    }

    private void conclude(CompletableFuture<Void> done, @Nullable Throwable failure) {
        boolean reachable = canWrite();
        if (failure != null && reachable && !failing) {
            String reason = Failure.describe(failure);
            LoggerFactory.getLogger(PvLink.class).warn("{} could not write to {}: {}", site, key.name(), reason);
        }
        failing = failure != null;
        if (failure == null) {
            done.complete(null);
        } else {
            countFailure(reachable);
            done.completeExceptionally(failure);
        }
    }
}
