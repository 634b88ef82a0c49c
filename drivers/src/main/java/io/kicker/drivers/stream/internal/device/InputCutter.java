package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.port.internal.MessageBuffer;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import io.kicker.pvdata.Condition;
import io.netty.buffer.ByteBuf;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Cuts all of a port's input into messages, once for all the records that end it alike. It belongs to the port's loop. */
final class InputCutter {
    private final Port port;
    private final SystemVariables settings;
    private final MessageBuffer buffer = new MessageBuffer();
    private final List<InterruptReader> readers = new CopyOnWriteArrayList<>();
    private ReplyFraming framing;
    private long lastArrival;
    private boolean awaitsPause;

    /** Whether the start of the present message has been dropped. */
    private boolean isTorn;

    InputCutter(Port port, SystemVariables settings) {
        this.port = port;
        this.settings = settings;
        framing = new ReplyFraming(settings, port.inputEos());
    }

    boolean suits(SystemVariables other) {
        return Objects.equals(settings.inTerminator(), other.inTerminator())
                && settings.maxInput() == other.maxInput()
                && settings.readTimeout().equals(other.readTimeout());
    }

    List<InterruptReader> readers() {
        return readers;
    }

    void add(ByteBuf bytes) {
        if (readers.isEmpty()) {
            clear();
            return;
        } else if (!framing.suits(port)) {
            framing = new ReplyFraming(settings, port.inputEos());
        }
        buffer.add(bytes);
        for (int length = buffer.nextLength(framing); length > 0; length = buffer.nextLength(framing)) {
            ByteBuf message = buffer.take(length);
            deliver(message.writerIndex(length - framing.terminatorLength(message)));
        }
        if (buffer.size() > port.longestInput()) {
            buffer.clear();
            isTorn = true;
            fail(new StreamException(Condition.READ, port.name() + ": " + port.endlessInput()));
        }
        if (port.simulation().isPresent()) {
            // A simulated instrument sends each message in one piece, and the next may follow at the same instant.
            endMessage();
        } else if (buffer.size() > 0 || isTorn) {
            lastArrival = port.clock().nanoTime();
            if (!awaitsPause) {
                awaitPause();
            }
        }
    }

    private void awaitPause() {
        awaitsPause = true;
        long heard = lastArrival;
        long left = heard + settings.readTimeout().toNanos() - port.clock().nanoTime();
        port.after(left, () -> port.afterWaitingInput(() -> pauseEnded(heard)));
    }

    private void pauseEnded(long heard) {
        if (lastArrival != heard) {
            awaitPause();
            return;
        }
        awaitsPause = false;
        endMessage();
    }

    private void endMessage() {
        if (buffer.size() > 0 && framing.endsAtPause()) {
            deliver(buffer.take(buffer.size()));
        }
        clear();
    }

    private void deliver(ByteBuf message) {
        if (isTorn) {
            isTorn = false;
            return;
        }
        var input = new Bytes(message.toString(StandardCharsets.ISO_8859_1));
        for (InterruptReader reader : readers) {
            reader.input(input);
        }
    }

    void fail(StreamException cause) {
        readers.forEach(reader -> reader.fail(cause));
    }

    void clear() {
        buffer.clear();
        isTorn = false;
    }
}
