package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.ForwardingChannel;
import io.kicker.channel.LoggedActions;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.client.Listener;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.text.Printable;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A channel with no more rights than the rules give its caller. It enforces them even if its user does not check. */
class GuardedChannel extends ForwardingChannel {
    final Caller caller;

    /** Null once it is closed. Only the {@link VerdictCache} sets it. */
    volatile @Nullable CachedVerdict cached;

    // The other channels that share its verdict.
    @Nullable
    GuardedChannel next;

    @Nullable
    GuardedChannel previous;

    private final GuardedSource source;
    private final String name;
    private final Listener listener;

    GuardedChannel(GuardedSource source, Channel channel, String name, Caller caller, Listener listener) {
        super(channel);
        this.source = source;
        this.name = name;
        this.caller = caller;
        this.listener = listener;
    }

    String group(AccessRules rules) {
        return rules.groupOfPv(name);
    }

    int level() {
        return 0;
    }

    /** The name of the PV, or of the record. */
    final String name() {
        return name;
    }

    String openedAs() {
        return name;
    }

    /** Empty for what is not a record. */
    String fieldName() {
        return "";
    }

    final Verdict verdict() {
        CachedVerdict present = cached;
        return present == null ? Verdict.NONE : present.verdict;
    }

    final void notifyRightsChanged() {
        try {
            listener.rightsChanged();
        } catch (RuntimeException e) {
            // The other channels must still be told.
            LoggerFactory.getLogger(GuardedChannel.class).warn("A listener to {} failed", Printable.quote(name), e);
        }
    }

    @Override
    public final Rights rights() {
        Rights granted = verdict().rights;
        Rights own = delegate.rights();
        return own.compareTo(granted) < 0 ? own : granted;
    }

    private void requireRead() {
        if (verdict() == Verdict.NONE) {
            throw new ChannelException("no read access");
        }
    }

    /** Refuses a caller who may not write, and says whether the write is trapped. */
    private boolean requireWrite() {
        Verdict verdict = verdict();
        if (!verdict.rights.canWrite()) {
            throw new ChannelException("no write access");
        }
        return verdict == Verdict.TRAPPED_WRITE;
    }

    @Override
    public final Metadata metadata() {
        return verdict() == Verdict.NONE ? Metadata.NONE : delegate.metadata();
    }

    @Override
    public final CompletionStage<Void> refresh(Request request) {
        requireRead();
        return delegate.refresh(request);
    }

    @Override
    public final void read(Sample into) {
        requireRead();
        delegate.read(into);
    }

    /** Whoever subscribes must end the subscription when it hears that the right to read has gone. */
    @Override
    public final Subscription monitor(int events, Request request, Subscriber subscriber) {
        requireRead();
        return delegate.monitor(events, request, subscriber);
    }

    @Override
    public final CompletionStage<Void> put(Sample value, Request request) {
        return requireWrite() ? trappedPut(value, request) : delegate.put(value, request);
    }

    CompletionStage<Void> trappedPut(Sample value, Request request) {
        TrappedWrite trap = source.log().begin(this);
        CompletionStage<Void> written;
        try {
            trap.write(source.holdsValues() ? delegate : null, value);
            written = source.log().puts.isEmpty() ? delegate.put(value, request) : putAndTell(value, request);
        } catch (RuntimeException | Error e) {
            source.log().end(trap, String.valueOf(e.getMessage()));
            throw e;
        }
        if (written.equals(DONE)) {
            source.log().end(trap, null);
            return written;
        }
        return LoggedActions.watch(source.log().endForNow(trap), () -> written);
    }

    private CompletionStage<Void> putAndTell(Sample value, Request request) {
        Sample before = source.holdsValues() ? held(value.changes()) : new Sample().setString("Not Accessible");
        Sample after = before;
        try {
            CompletionStage<Void> written = delegate.put(value, request);
            after = fieldName().isEmpty() ? PutListeners.plain(value, value.changes()) : held(value.changes());
            return written;
        } finally {
            String field = fieldName().isEmpty() ? name : name + "." + fieldName();
            source.log()
                    .puts
                    .tell(new TrappedPut(caller, openedAs(), field, source.log().epochNanos(), before, after));
        }
    }

    /** The present value, as a log of puts shows it. */
    private Sample held(ChangeSet changes) {
        var value = new Sample();
        delegate.read(value);
        Description shape = delegate.describe();
        if (value.isArray() && value.type() == ScalarType.STRING && shape.kind() == Description.Kind.SCALAR) {
            return value.setString(""); // a long string that was never set has no elements
        }
        boolean menu = shape.kind() == Description.Kind.ENUM && !fieldName().equals("VAL");
        return menu ? value.setString(delegate.label((int) value.getLong())) : PutListeners.plain(value, changes);
    }

    @Override
    public final CompletionStage<Void> process() {
        return requireWrite() ? LoggedActions.watch(logAction("process"), delegate::process) : delegate.process();
    }

    /** A service decides which of its calls need more than the right to read. Any other call may change its PV. */
    @Override
    public final CompletionStage<Structure> call(Structure argument) {
        if (delegate.describe().kind() == Description.Kind.SERVICE) {
            requireRead();
        } else if (requireWrite()) {
            return LoggedActions.watch(logAction("call " + LoggedValue.of(argument)), () -> delegate.call(argument));
        }
        return delegate.call(argument);
    }

    @Override
    public final void acknowledge(Severity severity) {
        requireWrite();
        logAction("acknowledge " + severity);
        delegate.acknowledge(severity);
    }

    @Override
    public final void setTransientsNeedAcknowledging(boolean needed) {
        requireWrite();
        logAction(needed ? "set ACKT to YES" : "set ACKT to NO");
        delegate.setTransientsNeedAcknowledging(needed);
    }

    @Override
    public final Consumer<String> logAction(String action) {
        if (verdict() != Verdict.TRAPPED_WRITE) {
            return cause -> {};
        }
        TrappedWrite trap = source.log().begin(this);
        trap.action(action);
        return source.log().endForNow(trap);
    }

    @Override
    public final void close() {
        source.verdicts().remove(this);
        delegate.close();
    }
}
