package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.internal.Conversions;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Listener;
import io.kicker.client.Value;
import io.kicker.network.Network;
import io.kicker.network.internal.Printable;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The subscriptions to the rules' input PVs. One outlasts a reload if the new rules use it too, so that rights do not
 * lapse while it would connect again. One thread uses this at a time.
 */
final class AccessInputs implements AutoCloseable {
    private final Source local;
    private final VerdictCache referee;
    private final Map<String, Feed> feeds = new HashMap<>();
    private @Nullable Network network;
    private @Nullable Client client;

    AccessInputs(Source local, VerdictCache referee) {
        this.local = local;
        this.referee = referee;
    }

    /** One of this IOC's PVs has its value when this returns, if the inputs have been started. */
    AccessInput to(String pv) {
        Feed feed = feeds.get(pv);
        if (feed == null) {
            feed = new Feed(pv);
            feeds.put(pv, feed);
            if (network != null) {
                feed.connect(network);
            }
        }
        return feed.input;
    }

    void start(Network value) {
        if (network == null) {
            network = value;
            feeds.values().forEach(feed -> feed.connect(value));
        }
    }

    void keepOnly(Set<String> pvs) {
        feeds.values().stream().filter(feed -> !pvs.contains(feed.pv)).forEach(Feed::close);
        feeds.keySet().retainAll(pvs);
    }

    @Override
    public void close() {
        keepOnly(Set.of());
        if (client != null) {
            client.close();
        }
    }

    /** Hears one PV, of this IOC or of another. */
    private final class Feed implements Channel.Listener, Channel.Subscriber, Listener {
        final String pv;
        final AccessInput input = new AccessInput();
        private final Deque<Runnable> closers = new ArrayDeque<>();

        Feed(String pv) {
            this.pv = pv;
        }

        void connect(Network to) {
            String bare = pv.replaceFirst("^(ca|pva)://", "");
            try {
                Channel channel = local.open(bare, Caller.ofIoc(Protocol.LOCAL), this);
                if (channel != null) {
                    closers.push(channel::close);
                    closers.push(channel.monitor(Events.VALUE | Events.ALARM, Request.DEFAULT, this)::close);
                } else {
                    client = client == null ? Client.on(to) : client;
                    closers.push(client.monitor(bare.equals(pv) ? "ca://" + pv : pv, this)::close);
                }
            } catch (ChannelException | ClientException | IllegalArgumentException e) {
                lost(e);
            }
        }

        @Override
        public void update(Sample sample) {
            try {
                Sample plain = sample.isStructure() ? valueOf(sample.getStructure()) : sample;
                boolean empty = plain.isArray() && plain.getArray().length() == 0;
                boolean good = !empty && plain.alarm().severity() != Severity.INVALID;
                referee.hear(input, good ? Conversions.toDouble(plain) : 0, good);
            } catch (ChannelException | IllegalArgumentException | IllegalStateException noNumber) {
                disconnected();
            }
        }

        private static Sample valueOf(Structure whole) {
            Object value = whole.get(whole.has("value.index") ? "value.index" : "value");
            if (value instanceof Structure) {
                throw new IllegalArgumentException("its value is a structure");
            }
            return new Sample()
                    .setValue(value)
                    .setAlarm(whole.has("alarm") ? Alarm.from(whole.getStructure("alarm")) : Alarm.NONE);
        }

        @Override
        public void update(Value value) {
            try {
                update(new Sample().setValue(value.content()).setAlarm(value.alarm()));
            } catch (IllegalArgumentException noNumber) {
                disconnected();
            }
        }

        @Override
        public void disconnected() {
            referee.hear(input, 0, false);
        }

        @Override
        public void removed() {
            disconnected();
        }

        @Override
        public void failed(ClientException failure) {
            lost(failure);
        }

        private void lost(RuntimeException cause) {
            disconnected();
            LoggerFactory.getLogger(AccessInputs.class)
                    .warn("Access rules cannot read {}: {}", Printable.quote(pv), Printable.of(cause.getMessage()));
        }

        void close() {
            closers.forEach(Runnable::run);
        }
    }
}
