package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.ioc.internal.record.database.RecordChannel;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.network.Network;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The PVs that one IOC's links lead to, and the opening of a channel to each. It is used under no record's lock. */
final class LinkTargets {
    private final Engine engine;
    private final Source channels;
    private final AtomicLong serials = new AtomicLong();
    private final Map<LinkTarget.Key, LinkTarget> inUse = new LinkedHashMap<>();
    private @Nullable Network network;
    private @Nullable Client client;
    private boolean closed;

    LinkTargets(Engine engine, Source channels) {
        this.engine = engine;
        this.channels = channels;
    }

    long nextSerial() {
        return serials.incrementAndGet();
    }

    void start(Network value) {
        List<LinkTarget> waiting;
        synchronized (this) {
            waiting = network == null ? List.copyOf(inUse.values()) : List.of();
            network = value;
        }
        waiting.forEach(this::connect);
    }

    void attach(PvLink link) {
        LinkTarget target;
        boolean connects;
        synchronized (this) {
            if (closed || link.isClosed()) {
                return;
            }
            connects = network != null && !inUse.containsKey(link.key());
            target = inUse.computeIfAbsent(link.key(), LinkTarget::new);
            link.setTarget(target);
            target.add(link);
        }
        if (connects) {
            connect(target);
        } else if (target.latest() != null) {
            link.notice();
        }
    }

    void detach(PvLink link) {
        LinkTarget target;
        synchronized (this) {
            target = inUse.get(link.key());
            if (target == null || !target.remove(link)) {
                return;
            }
            inUse.remove(link.key());
        }
        target.close();
    }

    private void connect(LinkTarget target) {
        LinkTarget.Key key = target.key();
        try {
            LinkChannel local = openLocal(target);
            LinkChannel channel = local == null ? openRemote(target) : local;
            if (channel != null && target.follow(channel)) {
                channel.start();
            }
        } catch (ChannelException e) {
            LoggerFactory.getLogger(LinkTargets.class)
                    .warn("Links to {} cannot connect: {}", key.name(), e.getMessage());
        }
    }

    private @Nullable LinkChannel openLocal(LinkTarget target) {
        String name = target.key().name();
        Protocol protocol = target.key().overPva() ? Protocol.PVA : Protocol.CA;
        // As in PVXS, a pva link writes as a client would, under the access rules. As in Base, a CA link is exempt.
        boolean judged = target.key().overPva() && !target.key().reads();
        FieldAddress address = engine.directory().address(name);
        if (address != null && !judged) {
            var updates = new LinkWorkQueue(new LinkExecutor(address.record(), target::linkCount));
            return new LinkChannel(channels, new RecordChannel(address, protocol), target, updates);
        }
        // Filtered fields, groups and structured records post under locks of their own, so another thread takes over.
        var updates = new LinkWorkQueue(task -> engine.after(engine.threads().named("links"), 0, task));
        Caller ioc = Caller.ofIoc(protocol);
        Caller caller = judged ? new Caller(ioc.user(), ioc.address(), protocol) : ioc;
        Channel channel = channels.open(name, caller, new Channel.Listener() {
            @Override
            public void removed() {
                updates.add(() -> lookAgain(target), true);
            }
        });
        return channel == null ? null : new LinkChannel(channels, channel, target, updates);
    }

    private CompletionStage<?> lookAgain(LinkTarget target) {
        target.lost();
        connect(target);
        return Channel.DONE;
    }

    /** Null once the IOC has stopped. */
    private @Nullable LinkChannel openRemote(LinkTarget target) {
        LinkTarget.Key key = target.key();
        if (key.localOnly()) {
            throw new ChannelException("they say local:true, and this IOC has no such PV");
        }
        Source source;
        synchronized (this) {
            if (closed) {
                return null;
            }
            client = client == null ? Client.on(Objects.requireNonNull(network)) : client;
            source = client.source();
        }
        String name = (key.overPva() ? "pva://" : "ca://") + key.name();
        Channel channel = source.open(name, Caller.ofIoc(Protocol.LOCAL), key.reads() ? Channel.Listener.NONE : target);
        return new LinkChannel(source, Objects.requireNonNull(channel), target, new LinkWorkQueue(Runnable::run));
    }

    void close() {
        List<LinkTarget> open;
        Client opened;
        synchronized (this) {
            closed = true;
            open = List.copyOf(inUse.values());
            opened = client;
            inUse.clear();
        }
        open.forEach(LinkTarget::close);
        if (opened != null) {
            opened.close();
        }
    }
}
