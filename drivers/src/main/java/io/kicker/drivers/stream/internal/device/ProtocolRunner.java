package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.port.internal.PortException;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.message.Mismatch;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.Handler;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import io.kicker.pvdata.Condition;
import io.netty.buffer.ByteBuf;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one record's protocol, a command at a time. It takes a turn at the port for the first command that needs
 * one, and keeps it to the end. It belongs to the port's loop.
 */
final class ProtocolRunner extends PortUser {
    private final StreamPort shared;
    private final Runnable onListening;
    private @Nullable SystemVariables framed;
    private @Nullable ReplyFraming framing;

    // The present run.
    private @Nullable Run run;
    private List<Command> commands = List.of();
    private int position;
    private boolean hasTurn;
    private boolean listening;
    private boolean hasSent;
    private @Nullable Bytes request;

    /** The failure that a handler is running for. */
    private @Nullable StreamException handled;

    /** Counts the steps, so that a timer or a shell command can tell whether it is still waited for. */
    private int step;

    /** @param onListening runs when an {@code in} for {@code I/O Intr} begins to wait for an {@link #offer} */
    ProtocolRunner(StreamPort shared, String record, Runnable onListening) {
        super(shared.port, record);
        this.shared = shared;
        this.onListening = onListening;
    }

    /** Begins a run. One that has not ended is dropped, and nobody hears of that. */
    void start(Run next) {
        stop();
        run = next;
        request = next.request();
        handled = null;
        hasSent = false;
        commands = Run.commandsOf(next.bound(), next.kind());
        goTo(0);
    }

    void stop() {
        run = null;
        listening = false;
        step++;
        endTurn();
    }

    boolean isRunning() {
        return run != null;
    }

    boolean isListening() {
        return listening;
    }

    /** Whether a request has gone out since this was last asked. */
    boolean takeSent() {
        boolean sent = hasSent;
        hasSent = false;
        return sent;
    }

    private Run run() {
        return Objects.requireNonNull(run);
    }

    private void goTo(int index) {
        position = index;
        step++;
        if (position == commands.size()) {
            finish(handled);
            return;
        }
        try {
            begin(commands.get(position));
        } catch (FormatException e) {
            finish(new StreamException(Condition.CALC, "cannot print the value", String.valueOf(e.getMessage())));
        }
    }

    private void begin(Command command) {
        if (command instanceof Command.Wait wait) {
            after(wait.time(), () -> goTo(position + 1));
        } else if (command instanceof Command.Exec exec) {
            execute(run().values().words(exec));
        } else if (command instanceof Command.In && run().kind() == Run.Kind.INTERRUPT) {
            endTurn();
            listening = true;
            onListening.run();
        } else {
            boolean isPrinted = position == 0 && handled == null && request != null;
            if (command instanceof Command.Out out && !isPrinted) {
                request = out.message().print(run().values());
            }
            if (hasTurn) {
                granted();
            } else {
                boolean patient = run().kind() == Run.Kind.INIT;
                request(
                        run().priority(),
                        patient ? FOREVER : run().settings().lockTimeout().toNanos());
            }
        }
    }

    private void after(Duration delay, Runnable task) {
        port().after(delay.toNanos(), inThisStep(task));
    }

    private Runnable inThisStep(Runnable task) {
        int now = step;
        return () -> {
            if (step == now) {
                task.run();
            }
        };
    }

    private void execute(List<String> words) {
        endTurn();
        int now = step;
        shared.context
                .runCommand(words)
                .whenComplete((none, error) -> port().execute(() -> {
                    if (step == now && error == null) {
                        goTo(position + 1);
                    } else if (step == now) {
                        finish(new StreamException(Condition.UDF, "exec failed", "exec failed: " + error.getMessage()));
                    }
                }));
    }

    private void endTurn() {
        hasTurn = false;
        release();
    }

    @Override
    protected void granted() {
        hasTurn = true;
        Command command = commands.get(position);
        SystemVariables settings = run().settings();
        if (command instanceof Command.Out) {
            Bytes text = Objects.requireNonNull(request);
            Bytes end = settings.outTerminator();
            trace("sends", text);
            hasSent = true;
            write(
                    end == null
                            ? port().outputEos().appendTo(text.toArray())
                            : new Bytes(text.latin1().concat(end.latin1())).toArray(),
                    settings.writeTimeout().toNanos());
        } else if (command instanceof Command.In) {
            read(
                    framing(),
                    settings.replyTimeout().toNanos(),
                    settings.readTimeout().toNanos());
        } else if (command instanceof Command.Connect connect) {
            if (!connect.timeout().isZero()) {
                String cause = port().name() + ": no connection in "
                        + connect.timeout().toMillis() + " ms";
                after(connect.timeout(), () -> finish(new StreamException(Condition.COMM, cause)));
            }
            connect();
        } else {
            shared.expectDisconnection();
            disconnect();
        }
    }

    @SuppressWarnings("ReferenceEquality") // only to see a reload
    private ReplyFraming framing() {
        if (framing == null || framed != run().settings() || !framing.suits(port())) {
            framed = run().settings();
            framing = new ReplyFraming(framed, port().inputEos());
        }
        return framing;
    }

    @Override
    protected int repliesExpected() {
        int count = 0;
        for (int i = position; i < commands.size() && !(commands.get(i) instanceof Command.Out); i++) {
            count += commands.get(i) instanceof Command.In ? 1 : 0;
        }
        return count;
    }

    @Override
    protected boolean wouldRefuse(ByteBuf message) {
        return run().on(Handler.MISMATCH).isEmpty()
                && run().values().onlyFails(((Command.In) commands.get(position)).message(), bytesOf(message));
    }

    private static Bytes bytesOf(ByteBuf message) {
        return new Bytes(message.toString(StandardCharsets.ISO_8859_1));
    }

    @Override
    protected void done() {
        goTo(position + 1);
    }

    @Override
    protected void received(ByteBuf message, End end) {
        Bytes reply = bytesOf(message);
        trace("receives", reply);
        shared.answered();
        Mismatch mismatch = match(commands.get(position), reply);
        if (end == End.PAUSE && !framing().endsAtPause()) {
            fail(Handler.READ_TIMEOUT, failure(Condition.READ, port().name() + ": the reply has no end", reply));
        } else if (end == End.CLOSED && framing().hasEnd() && !port().farEnd().hangsUp()) {
            finish(failure(Condition.COMM, port().name() + ": lost during the reply", reply));
        } else if (mismatch == null) {
            goTo(position + 1);
        } else {
            mismatched(mismatch, reply);
        }
    }

    private @Nullable Mismatch match(Command in, Bytes reply) {
        return run().values().match(((Command.In) in).message(), reply);
    }

    private void mismatched(Mismatch mismatch, Bytes reply) {
        var failure = new StreamException(
                Condition.CALC,
                "byte " + mismatch.offset() + " is not " + mismatch.expected(),
                sent() + mismatch + " (" + mismatch.location() + ")");
        List<Command> handler = run().on(Handler.MISMATCH);
        if (handler.isEmpty()) {
            expectAnswer(0);
        }
        if (handled != null || handler.isEmpty() || !(handler.get(0) instanceof Command.In)) {
            fail(Handler.MISMATCH, failure);
        } else if (match(handler.get(0), reply) == null) {
            handled = failure.foreseen();
            commands = handler;
            goTo(1);
        } else {
            finish(failure);
        }
    }

    /** Gives an {@code in} that {@linkplain #isListening listens} some input. It goes on listening unless that matches. */
    void offer(Bytes input) {
        if (run().values().matchWhole(((Command.In) commands.get(position)).message(), input)) {
            trace("receives", input);
            listening = false;
            goTo(position + 1);
        }
    }

    @Override
    protected void failed(PortException cause) {
        if (run == null) {
            return;
        }
        Condition condition = cause.reason() == PortException.Reason.DISABLED ? Condition.COMM : cause.condition();
        String message = String.valueOf(cause.getMessage());
        switch (cause.reason()) {
            case NO_REPLY -> fail(Handler.REPLY_TIMEOUT, new StreamException(condition, message, sent() + message));
            case WRITE_TIMEOUT -> fail(Handler.WRITE_TIMEOUT, new StreamException(condition, message));
            default -> finish(new StreamException(condition, message));
        }
    }

    private StreamException failure(Condition condition, String message, Bytes reply) {
        return new StreamException(condition, message, sent() + message + ", after " + reply);
    }

    private String sent() {
        return request == null ? "" : "sent " + request + "; ";
    }

    private void fail(Handler handler, StreamException failure) {
        if (handled != null) {
            finish(failure);
            return;
        }
        handled = failure;
        commands = run().on(handler);
        goTo(0);
    }

    /** Ends the run. The port is free before the record goes on. */
    void finish(@Nullable StreamException failure) {
        Run ended = run();
        stop();
        ended.done().accept(failure);
    }

    private void trace(String verb, Bytes message) {
        if (run().traced()) {
            shared.log.trace(name(), verb + " " + message);
        }
    }
}
