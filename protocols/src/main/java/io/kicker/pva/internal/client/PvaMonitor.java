package io.kicker.pva.internal.client;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.Subscription;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import org.jspecify.annotations.Nullable;

/** A monitor request. It merges each update into the last, so that listeners always get whole values. */
final class PvaMonitor implements PvaCircuit.Requester, Subscription.SessionMonitor {
    /** Servers may allocate their whole queue at once, so they are never asked for more. */
    private static final int LONGEST_SERVER_QUEUE = 1024;

    private final Subscription subscription;
    private final PvaCircuit circuit;
    private final int serverId;
    private final boolean pipelined;
    private final int window;
    private int id;
    private int unacknowledged;
    private boolean starved;
    private boolean ended;
    private @Nullable Structure last;

    PvaMonitor(Subscription subscription, PvaCircuit circuit, int serverId) {
        this.subscription = subscription;
        this.circuit = circuit;
        this.serverId = serverId;
        pipelined = subscription.parameters().request().flag("pipeline", false);
        window = Math.max(2, Math.min(subscription.listenerQueue().capacity(), LONGEST_SERVER_QUEUE));
    }

    void start() {
        id = circuit.requests().add(this);
        Request request = subscription.parameters().request();
        if (pipelined || request.options().containsKey("queueSize")) {
            request = request.withOption("queueSize", Integer.toString(window));
        }
        int subcommand = PvaCommand.Sub.INIT | (pipelined ? PvaCommand.Sub.PIPELINE : 0);
        MessageWriter out = circuit.beginInit(PvaCommand.MONITOR, serverId, id, subcommand, request);
        (pipelined ? out.writeInt(window) : out).end();
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public void replied(MessageReader in) {
        int subcommand = in.readByte();
        if ((subcommand & PvaCommand.Sub.INIT) != 0) {
            setUp(in);
        } else if ((subcommand & PvaCommand.Sub.DESTROY) == 0) {
            update(in);
        } else {
            PvaStatus status = in.readStatus();
            if (in.remaining() > 0) {
                update(in);
            }
            end(status.succeeded() ? Failure.refused(circuit + " ended the monitor") : circuit.failure(status));
        }
    }

    /** Kicker's server keeps a monitor that has no right to read, and says so in an error. */
    @Override
    public void warned(PvaStatus message) {
        if (!ended && !message.succeeded()) {
            subscription.listenerQueue().post(circuit.failure(message));
        }
    }

    private void setUp(MessageReader in) {
        PvaStatus status = in.readStatus();
        if (!status.succeeded()) {
            end(circuit.failure(status));
            return;
        }
        last = circuit.readStructureType(in).defaultValue();
        if (!ended) {
            begin(PvaCommand.Sub.START).end();
        }
    }

    private void update(MessageReader in) {
        if (last == null) {
            throw in.fault("an update came before its monitor's type");
        }
        ChangeSet changes = in.readChangeSet();
        last = in.readPartial(last, changes);
        boolean overrun = in.remaining() > 0 && !in.readChangeSet().isEmpty();
        if (!ended) {
            starved = ++unacknowledged >= window;
            subscription.listenerQueue().post(new Reading.Structured(last, changes, overrun));
        }
    }

    /** Gives the server credit for the updates that the listener has taken. */
    @Override
    public void acknowledge() {
        int taken = unacknowledged - subscription.listenerQueue().size();
        boolean lastOfBacklog = starved && taken == unacknowledged;
        if (!ended && taken > 0 && (taken >= window / 2 || lastOfBacklog)) {
            unacknowledged -= taken;
            begin(PvaCommand.Sub.PIPELINE).writeInt(taken).end();
            if (lastOfBacklog) {
                circuit.afterEcho(this::restart);
            }
        }
    }

    /** PVXS sits on the updates that it held back, even once it has credit, until the next change or a start. */
    private void restart() {
        if (!ended && starved && unacknowledged == 0) {
            starved = false;
            begin(PvaCommand.Sub.START).end();
        }
    }

    private MessageWriter begin(int subcommand) {
        return circuit.begin(PvaCommand.MONITOR).writeInt(serverId).writeInt(id).writeByte(subcommand);
    }

    private void end(Failure failure) {
        if (!ended) {
            forget();
            subscription.listenerQueue().post(failure);
        }
    }

    @Override
    public void cancel() {
        if (!ended) {
            ended = true;
            circuit.destroyRequest(serverId, id);
        }
    }

    @Override
    public void forget() {
        ended = true;
        circuit.retire(id);
    }
}
