package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.Framing;
import io.kicker.drivers.port.internal.MessageBuffer;
import io.kicker.drivers.port.internal.OctetCall;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortListener;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The bytes of a TCP, UDP or serial port, between its own terminators. */
final class PortText implements Parameter, PortListener {
    private final Port port;
    private final OctetCall call;
    private final int mostBytes;
    private final long timeout;
    private final int priority;

    // On the port's loop.
    private final MessageBuffer heard = new MessageBuffer();
    private @Nullable Consumer<Sample> listener;

    /** Whether the start of the present message has been dropped. */
    private boolean isTorn;

    PortText(Port port, Binding binding) {
        this.port = port;
        call = new OctetCall(port, binding.user());
        mostBytes = Math.max(1, binding.capacity() - 1);
        timeout = binding.link().timeout() < 0
                ? PortUser.FOREVER
                : (long) (binding.link().timeout() * 1e9);
        priority = binding.priority();
    }

    @Override
    public PortView port() {
        return port;
    }

    @Override
    public CompletionStage<?> read(Sample into) {
        return ask(null, into);
    }

    @Override
    public CompletionStage<?> write(Sample value) {
        return call.start(OctetDevice.bytesOf(value), 0, timeout, priority);
    }

    @Override
    public CompletionStage<?> writeRead(Sample text) {
        return ask(OctetDevice.bytesOf(text), text);
    }

    private CompletionStage<?> ask(byte @Nullable [] request, Sample into) {
        return call.start(request, mostBytes, timeout, priority).thenAccept(reply -> {
            into.setArray(Array.wrap(ScalarType.BYTE, reply.bytes()));
            if (reply.end() == PortUser.End.PAUSE || reply.end() == PortUser.End.CLOSED) {
                Condition status = reply.end() == PortUser.End.PAUSE ? Condition.TIMEOUT : Condition.COMM;
                into.setAlarm(new Alarm(Severity.INVALID, status, port.name() + ": the reply has no terminator"));
            }
        });
    }

    @Override
    public boolean hasFirstValue() {
        return false;
    }

    @Override
    public boolean interrupts() {
        return true;
    }

    @Override
    public void listen(@Nullable Consumer<Sample> next) {
        port.execute(() -> {
            port.removeListener(this);
            forget();
            listener = next;
            if (next != null) {
                port.addListener(this);
                connectionChanged(port.isConnected() || port.state() == PortView.State.CONNECTING);
            }
        });
    }

    @Override
    public void input(ByteBuf bytes) {
        Framing framing = port.inputEos().isEmpty() ? Framing.ANYTHING : port.inputEos();
        heard.add(bytes);
        for (int length; (length = heard.nextLength(framing)) > 0; ) {
            ByteBuf message = heard.take(length);
            int kept = Math.min(mostBytes, length - framing.terminatorLength(message));
            if (!isTorn) {
                tell(new Sample().setArray(Array.wrap(ScalarType.BYTE, ByteBufUtil.getBytes(message, 0, kept))));
            }
            isTorn = false;
        }
        if (heard.size() > port.longestInput()) {
            heard.clear();
            isTorn = true;
            alarm(Condition.READ, port.endlessInput());
        }
    }

    private void forget() {
        heard.clear();
        isTorn = false;
    }

    @Override
    public void connectionChanged(boolean connected) {
        if (!connected) {
            forget();
            alarm(Condition.COMM, port.problem());
        }
    }

    private void alarm(Condition status, String cause) {
        tell(new Sample().setAlarm(new Alarm(Severity.INVALID, status, port.name() + ": " + cause)));
    }

    private void tell(Sample sample) {
        if (listener != null) {
            listener.accept(sample.setTime(port.clock().epochNanos(), 0));
        }
    }
}
