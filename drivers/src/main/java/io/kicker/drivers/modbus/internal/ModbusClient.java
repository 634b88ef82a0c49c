package io.kicker.drivers.modbus.internal;

import io.kicker.drivers.asyn.internal.support.Parameter.Refusal;
import io.kicker.drivers.modbus.internal.frame.LinkType;
import io.kicker.drivers.modbus.internal.frame.ModbusRequest;
import io.kicker.drivers.modbus.internal.frame.ReplyException;
import io.kicker.drivers.port.internal.PortException;
import io.kicker.drivers.port.internal.PortException.Reason;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.pvdata.Condition;
import io.netty.buffer.ByteBuf;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the transactions of one Modbus port. It asks its line for one turn at a time, so a port with many records
 * does not keep the others waiting. Its state belongs to the line's loop.
 */
final class ModbusClient extends PortUser {
    /** How long a transaction waits for a line that others keep busy, or behind those that get no reply. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);

    private static final int UDP_READ_ATTEMPTS = 5;

    /** The units that have a serial line's addresses. A PLC may answer to another one under its own. */
    private static final int LAST_UNIT = 247;

    private final ModbusLine line;
    private final int unit;
    private final Statistics statistics;

    /** Bounded, since each record has at most one transaction waiting. */
    private final Queue<Transaction> waiting = new PriorityQueue<>(
            Comparator.<Transaction>comparingInt(next -> -next.priority).thenComparingLong(next -> next.number));

    private volatile int waitingCount;
    private long transactions;
    private @Nullable Transaction present;
    private Step step = Step.FLUSH;
    private byte[] frame = {};
    private int id;
    private int attempts;
    private long began;
    private long deadline;
    private boolean hasFailed;

    private enum Step {
        DISCONNECT,
        CONNECT,
        FLUSH,
        WRITE,
        READ
    }

    /** One or more requests that are made in a single turn at the line. */
    private static final class Transaction {
        final CompletableFuture<int[]> result = new CompletableFuture<>();
        final int priority;
        final Function<int[], List<ModbusRequest>> sequel;
        final Condition onFault;
        ModbusRequest request;

        @Nullable
        Iterator<ModbusRequest> rest;

        long number;
        long asked;

        Transaction(int priority, ModbusRequest first, Function<int[], List<ModbusRequest>> sequel, Condition onFault) {
            this.priority = priority;
            this.request = first;
            this.sequel = sequel;
            this.onFault = onFault;
        }
    }

    ModbusClient(String name, ModbusLine line, int unit, Statistics statistics) {
        super(line.port, name);
        this.line = line;
        this.unit = unit;
        this.statistics = statistics;
    }

    /** Any thread may ask. The result is completed on the line's loop, or fails with a {@link DeviceException}. */
    CompletableFuture<int[]> fetch(int priority, ModbusRequest request) {
        return submit(new Transaction(priority, request, words -> List.of(), Condition.READ));
    }

    /** As {@link #fetch}, for a write of several requests. Those after the first are made from its reply. */
    CompletableFuture<int[]> change(int priority, ModbusRequest first, Function<int[], List<ModbusRequest>> sequel) {
        return submit(new Transaction(priority, first, sequel, Condition.WRITE));
    }

    private CompletableFuture<int[]> submit(Transaction transaction) {
        port().execute(() -> {
            transaction.number = transactions++;
            transaction.asked = now();
            waiting.add(transaction);
            askForTurn();
        });
        return transaction.result;
    }

    private void askForTurn() {
        if (present == null) {
            present = waiting.poll();
            if (present != null) {
                request(present.priority, PATIENCE);
            }
        }
        waitingCount = waiting.size();
    }

    int waiting() {
        return waitingCount;
    }

    @Override
    protected void granted() {
        id = line.nextId();
        frame = line.frame(id, transaction().request.encode(unit));
        attempts = 0;
        began = now();
        if (line.writeDelayNanos > 0) {
            port().after(line.writeDelayNanos, this::send);
        } else {
            send();
        }
    }

    /** As the real module does, it connects a line that has {@code noAutoConnect}, and does so anew after a failure. */
    private void send() {
        attempts++;
        if (port().isAutoConnect()) {
            begin(Step.FLUSH);
        } else {
            begin(hasFailed ? Step.DISCONNECT : Step.CONNECT);
        }
        hasFailed = false;
    }

    @Override
    protected void done() {
        begin(
                switch (step) {
                    case DISCONNECT -> Step.CONNECT;
                    case CONNECT -> Step.FLUSH;
                    case FLUSH -> Step.WRITE;
                    case WRITE, READ -> Step.READ;
                });
    }

    private void begin(Step next) {
        step = next;
        switch (next) {
            case DISCONNECT -> disconnect();
            case CONNECT -> connect();
            case FLUSH -> flush();
            case WRITE -> write(frame, line.timeoutNanos);
            case READ -> {
                statistics.add(Counter.BYTES_SENT, frame.length);
                deadline = now() + line.timeoutNanos;
                read(line.replies(), line.timeoutNanos, line.timeoutNanos);
            }
        }
    }

    @Override
    protected void received(ByteBuf message, End end) {
        statistics.add(Counter.BYTES_RECEIVED, message.readableBytes());
        int replyId = line.type.idOf(message);
        if (end == End.PAUSE || end == End.CLOSED) {
            fail(end == End.PAUSE ? Condition.TIMEOUT : Condition.COMM, "the reply stops short");
        } else if (replyId < 0 || replyId == id) {
            take(message);
        } else if (deadline - now() > 0) {
            read(line.replies(), deadline - now(), line.timeoutNanos);
        } else {
            fail(Condition.TIMEOUT, "only late replies came");
        }
    }

    private void take(ByteBuf reply) {
        Transaction transaction = transaction();
        int[] words;
        try {
            ByteBuf body = line.type.unframe(reply);
            int from = body.readUnsignedByte();
            if (from != unit && !line.type.hasIds() && unit > 0 && unit <= LAST_UNIT) {
                reject("the reply is from unit " + from);
                return;
            }
            words = transaction.request.decode(body);
        } catch (ReplyException e) {
            if (e.isRefusal()) {
                end().completeExceptionally(new Refusal(transaction.onFault, name() + ": " + e.getMessage()));
            } else {
                reject(String.valueOf(e.getMessage()));
            }
            return;
        }
        statistics.succeeded(transaction.request.function().writes(), now() - began);
        if (transaction.rest == null) {
            transaction.rest = transaction.sequel.apply(words).iterator();
        }
        if (transaction.rest.hasNext()) {
            transaction.request = transaction.rest.next();
            granted();
        } else {
            end().complete(words);
        }
    }

    @Override
    protected void failed(PortException cause) {
        boolean isDeaf = cause.reason() == Reason.NO_REPLY;
        // A datagram may have been lost. A write is not repeated, since it may be only its reply that was.
        if (isDeaf
                && line.type == LinkType.UDP
                && attempts < UDP_READ_ATTEMPTS
                && !transaction().request.function().writes()) {
            send();
            return;
        }
        hasFailed = true;
        statistics.failed();
        statistics.add(Counter.TIMEOUTS, isDeaf ? 1 : 0);
        List<Transaction> overdue =
                waiting.stream().filter(next -> now() - next.asked > PATIENCE).toList();
        waiting.removeAll(overdue);
        statistics.add(Counter.QUEUE_TIMEOUTS, overdue.size());
        end().completeExceptionally(cause);
        overdue.forEach(transaction -> transaction.result.completeExceptionally(cause));
    }

    private void reject(String cause) {
        if (!matchesReplies()) {
            expectAnswer(line.timeoutNanos);
        }
        fail(transaction().onFault, cause);
    }

    private void fail(Condition status, String cause) {
        hasFailed = true;
        statistics.failed();
        end().completeExceptionally(new DeviceException(status, name() + ": " + cause));
    }

    /** Ends the turn, and gives the result that is yet to be completed. */
    private CompletableFuture<int[]> end() {
        CompletableFuture<int[]> result = transaction().result;
        release();
        present = null;
        askForTurn();
        statistics.add(Counter.TRANSACTIONS, 1);
        statistics.announce();
        return result;
    }

    private Transaction transaction() {
        return Objects.requireNonNull(present);
    }

    private long now() {
        return port().clock().nanoTime();
    }

    @Override
    protected boolean matchesReplies() {
        return line.type.hasIds();
    }
}
