package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Audited;
import io.kicker.network.internal.Printable;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A channel with no more rights than the rules give its caller. It holds to them even if its user forgets to ask. */
class GuardedChannel implements Channel, Audited {
    final Caller caller;
    final Channel channel;

    /** Null once it is closed. Only the {@link VerdictCache} sets it. */
    volatile @Nullable CachedVerdict ruling;

    // The other channels of its ruling.
    @Nullable
    GuardedChannel next;

    @Nullable
    GuardedChannel previous;

    private final GuardedSource source;
    private final String name;
    private final Listener listener;

    GuardedChannel(GuardedSource source, Channel channel, String name, Caller caller, Listener listener) {
        this.source = source;
        this.channel = channel;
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

    /** Empty for what is not a record. */
    String fieldName() {
        return "";
    }

    final Verdict verdict() {
        CachedVerdict present = ruling;
        return present == null ? Verdict.NONE : present.verdict;
    }

    final void tellOfRights() {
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
        Rights own = channel.rights();
        return own.compareTo(granted) < 0 ? own : granted;
    }

    private void requireRead() {
        if (verdict() == Verdict.NONE) {
            throw new ChannelException("no read access");
        }
    }

    /** Refuses a caller who may not write, and says whether the write is trapped. */
    final boolean requireWrite() {
        Verdict verdict = verdict();
        if (!verdict.rights.canWrite()) {
            throw new ChannelException("no write access");
        }
        return verdict == Verdict.TRAPPED_WRITE;
    }

    @Override
    public final Description describe() {
        return channel.describe();
    }

    @Override
    public final Metadata metadata() {
        return verdict() == Verdict.NONE ? Metadata.NONE : channel.metadata();
    }

    @Override
    public final CompletionStage<Void> refresh(Request request) {
        requireRead();
        return channel.refresh(request);
    }

    @Override
    public final void read(Sample into) {
        requireRead();
        channel.read(into);
    }

    /** Whoever subscribes must end the subscription when it hears that the right to read has gone. */
    @Override
    public final Subscription monitor(int events, Request request, Subscriber subscriber) {
        requireRead();
        return channel.monitor(events, request, subscriber);
    }

    @Override
    public final CompletionStage<Void> put(Sample value, Request request) {
        return requireWrite() ? trappedPut(value, request) : channel.put(value, request);
    }

    CompletionStage<Void> trappedPut(Sample value, Request request) {
        TrappedWrite trap = source.log().begin(this);
        String refusal = "it threw";
        try {
            trap.write(source.holdsValues() ? channel : null, value);
            CompletionStage<Void> written = channel.put(value, request);
            refusal = null;
            return written;
        } catch (RuntimeException e) {
            refusal = String.valueOf(e.getMessage());
            throw e;
        } finally {
            source.log().end(trap, refusal);
        }
    }

    @Override
    public final Optional<String> wouldLose(Sample value) {
        return channel.wouldLose(value);
    }

    @Override
    public final CompletionStage<Void> process() {
        requireWrite();
        note("process");
        return channel.process();
    }

    /** A service decides which of its calls need more than the right to read. Any other call may change its PV. */
    @Override
    public final CompletionStage<Structure> call(Structure argument) {
        if (channel.describe().kind() == Description.Kind.SERVICE) {
            requireRead();
        } else if (requireWrite()) {
            note("call " + LoggedValue.of(argument));
        }
        return channel.call(argument);
    }

    @Override
    public final void note(String action) {
        if (verdict() == Verdict.TRAPPED_WRITE) {
            TrappedWrite trap = source.log().begin(this);
            trap.action(action);
            source.log().end(trap, null);
        }
    }

    @Override
    public final void close() {
        source.referee().dismiss(this);
        channel.close();
    }
}
