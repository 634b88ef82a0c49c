package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.limit.Limit;
import io.kicker.network.internal.UpdateQueue;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** A subscription. It sends updates while the client has started it and may read the channel. */
final class PvaServerMonitor extends PvaOperation {
    private static final int USUAL_QUEUE = 16;
    private static final int SHORTEST_QUEUE = 2;
    static final Limit LONGEST_QUEUE = Limit.of("EPICS_KICKER_MAX_SERVER_QUEUE", 1024, 1 << 24);

    private final Updates updates;
    private final int events;
    private final boolean pipelined;
    private Channel.@Nullable Subscription subscription;
    private boolean started;
    private boolean denied;
    private boolean first;
    private long credit;

    PvaServerMonitor(
            PvaServerCircuit session,
            PvaServerChannel served,
            int id,
            Request request,
            FieldSelection plan,
            int window) {
        super(session, served, PvaCommand.MONITOR, id, request, plan);
        int depth = request.number("queueSize", USUAL_QUEUE);
        updates = new Updates(Math.max(SHORTEST_QUEUE, Math.min(session.longestQueue, depth)));
        events = request.events() | Events.PROPERTY;
        pipelined = request.flag("pipeline", false);
        credit = Integer.toUnsignedLong(window);
    }

    @Override
    void execute(int subcommand, MessageReader in) {
        if ((subcommand & PvaCommand.Sub.PIPELINE) != 0) {
            credit = Math.min(Integer.MAX_VALUE, credit + Integer.toUnsignedLong(in.readInt()));
            updates.retry();
        }
        if ((subcommand & PvaCommand.Sub.DESTROY) != 0) {
            session.operations().close(this);
        } else if ((subcommand & PvaCommand.Sub.START_STOP) != 0) {
            started = (subcommand & PvaCommand.Sub.GET) != 0;
            adjustSubscription();
        }
    }

    @Override
    void rightsChanged() {
        adjustSubscription();
    }

    @Override
    void cancel() {
        started = false;
        unsubscribe();
    }

    private void adjustSubscription() {
        try {
            boolean wasDenied = denied;
            denied = started && !channel.rights().canRead();
            if (denied && !wasDenied) {
                tell(PvaStatus.Kind.ERROR, "no read access; updates will come when it is granted");
            }
            if (!started || denied) {
                unsubscribe();
            } else if (subscription == null) {
                first = true;
                subscription = channel.monitor(events, request, updates);
            }
        } catch (RuntimeException | Error e) {
            end(e);
        }
    }

    private void unsubscribe() {
        Channel.Subscription running = subscription;
        subscription = null;
        try {
            if (running != null) {
                running.close();
            }
        } catch (RuntimeException | Error e) {
            PvaFailures.report(e);
        }
        updates.discard();
    }

    /** Sends the final update, which says what went wrong. */
    private void end(Throwable cause) {
        session.operations()
                .reply(PvaCommand.MONITOR, id, PvaCommand.Sub.DESTROY, PvaFailures.statusOf(cause))
                .end();
        session.operations().close(this);
    }

    private final class Updates extends UpdateQueue {
        Updates(int depth) {
            super(session.pendingUpdates(), depth);
        }

        @Override
        protected boolean hasCredit() {
            return !pipelined || credit > 0;
        }

        @Override
        protected void send(Sample update, int overrunEvents, ChangeSet overrunFields) {
            if (subscription == null) {
                return;
            }
            try {
                // The notice that the right has gone may be behind this update in the event loop's queue.
                if (!channel.rights().canRead()) {
                    unsubscribe();
                    return;
                }
                MessageWriter out =
                        session.writer().begin(PvaCommand.MONITOR).writeInt(id).writeByte(0);
                if (first) {
                    first = false;
                    plan.writeAll(out, update, channel);
                } else if (!plan.writeChanges(out, update.setEvents(update.events() & events), channel)) {
                    return;
                }
                plan.writeOverrun(out, overrunEvents & events, overrunFields);
                out.end();
                credit--;
                served.updates++;
            } catch (RuntimeException | Error e) {
                end(e);
            }
        }
    }
}
