package io.kicker.drivers.port.internal.shell;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.port.internal.Escapes;
import io.kicker.drivers.port.internal.OctetCall;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.ioc.device.ShellCall;
import io.kicker.text.ByteStrings;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The commands that talk to an instrument from the shell. Each waits for its turn and its answer. */
final class OctetCommands {
    private static final int USUAL_BYTES = 160;

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    private record Entry(Port port, long timeoutNanos, int bytes) {}

    void connect(ShellCall call, Port port) {
        double seconds = call.real(3) > 0 ? call.real(3) : 1;
        entries.put(
                call.required(0),
                new Entry(port, (long) (seconds * 1e9), call.integer(4) > 0 ? call.integer(4) : USUAL_BYTES));
    }

    void run(ShellCall call) throws InterruptedException {
        Entry entry = entries.get(call.required(0));
        if (entry == null) {
            throw new ChannelException("there is no entry " + call.text(0) + "; asynOctetConnect makes one");
        }
        switch (call.name()) {
            case "asynOctetDisconnect" -> entries.remove(call.text(0));
            case "asynOctetWrite" -> exchange(call, entry, Escapes.parse(call.required(1)), 0);
            case "asynOctetRead" -> exchange(call, entry, null, bytes(entry, call.integer(1)));
            case "asynOctetWriteRead" ->
                exchange(call, entry, Escapes.parse(call.required(1)), bytes(entry, call.integer(2)));
            default -> exchange(call, entry, null, 0);
        }
    }

    private static int bytes(Entry entry, int asked) {
        return asked > 0 ? asked : entry.bytes();
    }

    private static void exchange(ShellCall call, Entry entry, byte @Nullable [] request, int replyBytes)
            throws InterruptedException {
        OctetCall.Reply reply;
        try {
            reply = new OctetCall(entry.port(), call.name())
                    .start(request, replyBytes, entry.timeoutNanos(), 0)
                    .get();
        } catch (ExecutionException e) {
            throw new ChannelException(
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), e);
        }
        if (replyBytes > 0) {
            call.print(ByteStrings.escape(reply.bytes()));
        }
        if (reply.end() == PortUser.End.PAUSE) {
            throw new ChannelException(entry.port().name() + ": the reply stopped before its terminator");
        }
    }
}
