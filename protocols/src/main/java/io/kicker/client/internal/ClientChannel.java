package io.kicker.client.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Reading;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.internal.Assignment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A PV of another server, behind the {@link Channel} seam. It is read from what a refresh or a monitor last brought. */
final class ClientChannel implements Channel {
    /** Only the loss of the connection ends a single operation's wait, for a motor may take hours. */
    private static final Duration NO_TIMEOUT = Duration.ofDays(3650);

    private static final Description UNKNOWN = Description.service("");
    private static final Failure NO_VALUE =
            new Failure(Failure.Kind.NOT_CONNECTED, "no value has come over this connection");

    private final ClientContext context;
    private final ChannelSet set;

    /** A {@link Reading}, or the {@link Failure} that says why there is none. */
    private volatile Object latest = NO_VALUE;

    @SuppressWarnings("ReferenceEquality") // Listener.NONE is known by its identity
    ClientChannel(ClientContext context, ChannelName name, Listener listener) {
        this.context = context;
        set = context.acquireAll(List.of(name));
        if (listener == Listener.NONE) {
            set.open();
        } else {
            set.subscribe(null, List.of(queue(1, notice -> listener.rightsChanged())));
        }
    }

    static OperationOptions options(Request request, Duration timeout) {
        boolean metadata = request.fields().isEmpty() || request.fields().contains("display");
        return new OperationOptions(request, timeout, metadata, false);
    }

    RemoteChannel remote() {
        return set.channel(0);
    }

    private ListenerQueue queue(int size, Consumer<Object> listener) {
        return new ListenerQueue(remote().name(), size, context.settings(), context.callbacks(), listener);
    }

    @Override
    public Description describe() {
        return Objects.requireNonNullElse(remote().description(), UNKNOWN);
    }

    @Override
    public Protocol protocol() {
        return describe().isPlain() ? Protocol.CA : Protocol.PVA;
    }

    @Override
    public boolean isConnected() {
        return set.endpoint(0) != null;
    }

    @Override
    public Rights rights() {
        Endpoint endpoint = set.endpoint(0);
        return endpoint == null ? Rights.NONE : endpoint.rights();
    }

    @Override
    public Metadata metadata() {
        return latest instanceof Reading.Plain plain ? plain.metadata() : Metadata.NONE;
    }

    @Override
    public String label(int index) {
        String label = Channel.super.label(index);
        return label.isEmpty() ? Integer.toString(index) : label;
    }

    @Override
    public CompletionStage<Void> refresh(Request request) {
        return run(OperationKind.GET, request, null).thenAccept(done -> {});
    }

    @Override
    public void read(Sample into) {
        Object known = latest;
        if (known instanceof Failure failure) {
            throw new ChannelException(failure);
        }
        fill(into, (Reading) known);
    }

    private static Sample fill(Sample into, Reading reading) {
        if (!(reading instanceof Reading.Plain plain)) {
            return into.setStructure(reading.structure(), reading.changes());
        }
        return (plain.value() instanceof Double number ? into.setDouble(number) : into.setValue(plain.value()))
                .setAlarm(plain.alarm())
                .setTime(plain.nanos(), 0);
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        if (!(value.value() instanceof Structure whole)) {
            return assign(value.value(), request);
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        value.changes().leaves(whole.type()).paths(whole.type()).forEach(path -> fields.put(path, whole.get(path)));
        return assign(fields, request);
    }

    @Override
    public CompletionStage<Void> assign(Object value, Request request) {
        return run(OperationKind.PUT, request, Assignment.snapshot(value)).thenAccept(done -> {});
    }

    @Override
    public CompletionStage<Void> process() {
        return run(OperationKind.PROCESS, Request.DEFAULT, null).thenAccept(done -> {});
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        return run(OperationKind.CALL, Request.DEFAULT, argument).thenApply(reply -> ((Reading) reply).structure());
    }

    private CompletionStage<Object> run(OperationKind action, Request request, @Nullable Object argument) {
        return set.run(action, options(request, NO_TIMEOUT), argument == null ? null : new Object[] {argument}, false)
                .thenApplyAsync(
                        outcomes -> {
                            keep(action, outcomes[0]);
                            if (outcomes[0] instanceof Failure failure) {
                                throw new ChannelException(failure);
                            }
                            return outcomes[0];
                        },
                        context.callbacks());
    }

    /** Keeps the outcome of a get, for the next read. */
    void keep(OperationKind action, Object outcome) {
        if (action == OperationKind.GET) {
            latest = outcome;
        }
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        OperationOptions options = options(
                events == request.events() ? request : OperationOptions.withEvents(request, events), NO_TIMEOUT);
        return set.subscribe(options, List.of(queue(options.queueSize(), new Updates(subscriber))))::close;
    }

    /** Hands a monitor's queue to its subscriber. */
    private final class Updates implements Consumer<Object> {
        private final Subscriber subscriber;
        private final Sample sample = new Sample();
        private @Nullable Reading previous;

        Updates(Subscriber subscriber) {
            this.subscriber = subscriber;
        }

        @Override
        public void accept(Object entry) {
            if (entry instanceof Reading reading) {
                // The client repeats the last value when only Channel Access's units or limits have changed.
                boolean repeated = previous instanceof Reading.Plain before
                        && reading instanceof Reading.Plain now
                        && !now.metadata().equals(before.metadata())
                        && now.equals(before.with(now.metadata()));
                latest = reading;
                previous = reading;
                subscriber.update(fill(sample, reading).setEvents(repeated ? Events.PROPERTY : Events.ALL));
            } else {
                Failure reason = entry instanceof Failure failure ? failure : NO_VALUE;
                latest = reason;
                previous = null;
                subscriber.interrupted(reason);
            }
        }
    }

    @Override
    public void close() {
        set.close();
    }
}
