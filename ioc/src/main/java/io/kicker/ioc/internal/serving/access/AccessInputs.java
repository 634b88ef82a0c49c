package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Conversions;
import io.kicker.client.Client;
import io.kicker.network.Network;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.text.Printable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The subscriptions to the rules' input PVs. One outlasts a reload if the new rules use it too, so that rights do not
 * lapse while it would connect again. One thread uses this at a time.
 */
final class AccessInputs implements AutoCloseable {
    private final Source local;
    private final VerdictCache verdicts;
    private final Map<String, InputMonitor> monitors = new HashMap<>();
    private @Nullable Network network;
    private @Nullable Client client;

    AccessInputs(Source local, VerdictCache verdicts) {
        this.local = local;
        this.verdicts = verdicts;
    }

    /** One of this IOC's PVs has its value when this returns, if the inputs have been started. */
    AccessInput to(String pv) {
        InputMonitor monitor = monitors.get(pv);
        if (monitor == null) {
            monitor = new InputMonitor(pv);
            monitors.put(pv, monitor);
            if (network != null) {
                monitor.connect(network);
            }
        }
        return monitor.input;
    }

    void start(Network value) {
        if (network == null) {
            network = value;
            monitors.values().forEach(monitor -> monitor.connect(value));
        }
    }

    void keepOnly(Set<String> pvs) {
        monitors.values().stream().filter(monitor -> !pvs.contains(monitor.pv)).forEach(InputMonitor::close);
        monitors.keySet().retainAll(pvs);
    }

    @Override
    public void close() {
        keepOnly(Set.of());
        if (client != null) {
            client.close();
        }
    }

    /** The subscription to one PV, of this IOC or of another. */
    private final class InputMonitor implements Channel.Listener, Channel.Subscriber {
        /** An input needs no units or limits. */
        private static final Request VALUE = Request.parse("field(value,alarm)");

        final String pv;
        final AccessInput input = new AccessInput();
        private final Deque<Runnable> closers = new ArrayDeque<>();

        InputMonitor(String pv) {
            this.pv = pv;
        }

        void connect(Network to) {
            String bare = pv.replaceFirst("^(ca|pva)://", "");
            Caller ioc = Caller.ofIoc(Protocol.LOCAL);
            try {
                Channel channel = local.open(bare, ioc, this);
                if (channel == null) {
                    client = client == null ? Client.on(to) : client;
                    channel = Objects.requireNonNull(
                            client.source().open(bare.equals(pv) ? "ca://" + pv : pv, ioc, NONE));
                }
                closers.push(channel::close);
                closers.push(channel.monitor(Events.VALUE | Events.ALARM, VALUE, this)::close);
            } catch (ChannelException | IllegalArgumentException e) {
                interrupted(Failure.of(e));
            }
        }

        @Override
        public void update(Sample sample) {
            try {
                Sample plain = sample.isStructure()
                        ? new Sample()
                                .setValue(PlainValue.of(sample.getStructure()))
                                .setAlarmAndTime(sample.getStructure())
                        : sample;
                verdicts.setInput(
                        input, Conversions.toDouble(plain), plain.alarm().severity() != Severity.INVALID);
            } catch (ChannelException | IllegalArgumentException noNumber) {
                removed();
            }
        }

        @Override
        public void removed() {
            verdicts.setInput(input, 0, false);
        }

        @Override
        public void interrupted(Failure reason) {
            removed();
            if (reason.kind() != Failure.Kind.NOT_CONNECTED) {
                LoggerFactory.getLogger(AccessInputs.class)
                        .warn("Access rules cannot read {}: {}", Printable.quote(pv), Printable.of(reason.text()));
            }
        }

        void close() {
            closers.forEach(Runnable::run);
        }
    }
}
