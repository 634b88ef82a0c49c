package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Info;
import io.kicker.client.Listener;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.TimeStamps;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The way to a PV of another IOC. The client finds it again whenever it is lost. */
final class RemoteRoute implements PvRoute, Listener {
    /** Only the loss of the connection ends a wait, for a motor may take hours. */
    private static final Options PATIENTLY = Options.DEFAULT.withConnectedOnly().withTimeout(Duration.ofDays(3650));

    private final LinkTarget target;
    private final Pv pv;
    private @Nullable Value previous;

    /** Counts changes of state, so that the answer to an earlier one can be told from the present. */
    private int generation;

    RemoteRoute(Client client, LinkTarget target) {
        this.target = target;
        pv = client.pv(
                (target.key().overPva() ? "pva://" : "ca://") + target.key().name());
    }

    void start() {
        LinkTarget.Key key = target.key();
        if (!key.reads() || !key.overPva()) {
            pv.onStateChange(unused -> stateChanged());
        }
        if (key.reads()) {
            Options options = Options.DEFAULT.withMetadata().withQueueSize(key.queueSize());
            pv.monitor(key.pipeline() ? options.withPipeline() : options, this);
        }
    }

    /** A link that writes does not subscribe, so it learns the type by asking; so does one that needs the capacity. */
    private synchronized void stateChanged() {
        int present = ++generation;
        if (pv.isConnected()) {
            var unused = pv.infoAsync(PATIENTLY).thenAccept(info -> described(info, present));
        } else if (!target.key().reads()) {
            target.lost();
        }
    }

    private synchronized void described(Info info, int asked) {
        if (asked == generation) {
            target.setCapacity(info.capacity().orElse(0));
            if (!target.key().reads()) {
                target.heard(LinkUpdate.of(info.type().defaultValue()));
            }
        }
    }

    @Override
    public void update(Value value) {
        if (target.key().overPva()) {
            target.heard(LinkUpdate.of(value.structure()));
            return;
        }
        Sample sample = new Sample()
                .setValue(value.content())
                .setAlarm(value.alarm())
                .setTime(TimeStamps.toNanos(value.time()), 0);
        var update = new LinkUpdate(sample, value.isEnum() ? value.asString() : null, value.metadata());
        if (isOnlyNewMetadata(value)) {
            target.revise(update);
        } else {
            target.heard(update);
        }
        previous = value;
    }

    /** The client repeats the last value when units or limits change, which must not process a CP link's record. */
    private boolean isOnlyNewMetadata(Value value) {
        return previous != null
                && !value.isOverrun()
                && !value.metadata().equals(previous.metadata())
                && value.time().equals(previous.time())
                && value.alarm().equals(previous.alarm())
                && value.content().equals(previous.content());
    }

    @Override
    public void disconnected() {
        previous = null;
        target.lost();
    }

    @Override
    public void failed(ClientException failure) {
        LoggerFactory.getLogger(RemoteRoute.class).warn("A link cannot be read: {}", failure.getMessage());
        disconnected();
    }

    @Override
    public CompletionStage<?> put(Map<String, Object> values, Request request) {
        Object content = target.key().overPva() ? values : Objects.requireNonNull(values.get("value"));
        // As through any link, a value is cut to fit its target.
        return pv.putAsync(content, PATIENTLY.withRequest(request.withOption("whole", "false")));
    }

    @Override
    public CompletionStage<?> process() {
        return pv.processAsync(PATIENTLY);
    }

    @Override
    public boolean canWrite() {
        return pv.connection().filter(present -> present.rights().canWrite()).isPresent();
    }

    @Override
    public void close() {
        pv.close();
    }
}
