package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.port.internal.Framing;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Terminator;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import io.netty.buffer.ByteBuf;

/** Where a protocol's input ends: at its own terminator, or else at the port's, or at MaxInput. */
final class ReplyFraming implements Framing {
    private final Terminator portsOwn;
    private final Terminator terminator;
    private final boolean endsAtPause;

    ReplyFraming(SystemVariables settings, Terminator portsOwn) {
        this.portsOwn = portsOwn;
        Bytes own = settings.inTerminator();
        int longest = (int) Math.min(settings.maxInput(), Integer.MAX_VALUE - 1);
        terminator = own == null ? portsOwn.orLength(longest) : new Terminator(own.toArray(), longest);
        // As in StreamDevice, a reply may lack the port's terminator, but not the protocol's.
        endsAtPause = (own == null || own.length() == 0) && longest == 0;
    }

    /** Whether the port still has the terminator that this was made with. */
    boolean suits(Port port) {
        return portsOwn.equals(port.inputEos());
    }

    /** Whether a message has an end of its own, so that one cut short by a lost connection can be told. */
    boolean hasEnd() {
        return !terminator.endsAtPause();
    }

    @Override
    public int length(ByteBuf input, int checked) {
        return terminator.length(input, checked);
    }

    @Override
    public int terminatorLength(ByteBuf message) {
        return terminator.terminatorLength(message);
    }

    @Override
    public boolean endsAtPause() {
        return endsAtPause;
    }

    @Override
    public Terminator trueEnd() {
        return terminator;
    }
}
