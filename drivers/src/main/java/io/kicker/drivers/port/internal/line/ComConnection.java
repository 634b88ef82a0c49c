package io.kicker.drivers.port.internal.line;

import io.kicker.drivers.port.internal.FarEnd;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;

/**
 * A serial line of a terminal server, over Telnet (RFC 854) with the option for COM ports (RFC 2217). It counts as open once
 * the server has agreed to that option, and the settings go ahead of any data. It belongs to the port's loop.
 */
final class ComConnection implements FarEnd.Connection, FarEnd.Receiver {
    private static final int IAC = 255;
    private static final int DONT = 254;
    private static final int DO = 253;
    private static final int WONT = 252;
    private static final int WILL = 251;
    private static final int SB = 250;
    private static final int SE = 240;
    private static final int BINARY = 0;
    private static final int COM_PORT = 44;
    private static final int SET_BAUDRATE = 1;
    private static final int SET_DATASIZE = 2;
    private static final int SET_PARITY = 3;
    private static final int SET_STOPSIZE = 4;
    private static final int SET_CONTROL = 5;
    private static final int SET_MODEMSTATE_MASK = 11;

    private enum State {
        DATA,
        COMMAND,
        OPTION,
        PARAMETERS,
        PARAMETERS_COMMAND
    }

    private final SerialOptions options;
    private final EventLoop loop;
    private final FarEnd.Receiver receiver;
    private final SocketConnection socket;

    /** For each write that is under way, whether it is the port's. */
    private final ArrayDeque<Boolean> writes = new ArrayDeque<>();

    /** Each offer is refused only once, which bounds what a server can make this side send. */
    private final BitSet refused = new BitSet();

    private State state = State.DATA;
    private int verb;
    private boolean isOpen;

    ComConnection(HostInfo target, SerialOptions options, EventLoop loop, FarEnd.Receiver receiver) {
        this.options = options;
        this.loop = loop;
        this.receiver = receiver;
        socket = new SocketConnection(target, loop, this);
    }

    void open(InetAddress address) {
        socket.open(address);
    }

    @Override
    public void opened() {
        negotiate(DO, BINARY);
        negotiate(WILL, BINARY);
        negotiate(WILL, COM_PORT);
    }

    private void negotiate(int command, int option) {
        write(new byte[] {(byte) IAC, (byte) command, (byte) option}, false);
    }

    /** Any thread may call it. */
    void reconfigure() {
        loop.execute(() -> {
            if (isOpen) {
                sendSettings();
            }
        });
    }

    private void sendSettings() {
        set(SET_MODEMSTATE_MASK, (byte) 0);
        set(SET_BAUDRATE, ByteBuffer.allocate(4).putInt(options.number("baud")).array());
        set(SET_DATASIZE, (byte) options.number("bits"));
        set(SET_PARITY, (byte) (options.parity() + 1));
        set(SET_STOPSIZE, (byte) options.number("stop"));
        int software = options.isOn("ixon") || options.isOn("ixoff") ? 2 : 1;
        set(SET_CONTROL, (byte) (options.isOn("crtscts") ? 3 : software));
    }

    private void set(int setting, byte... value) {
        var message = new ByteArrayOutputStream();
        message.writeBytes(new byte[] {(byte) IAC, (byte) SB, COM_PORT, (byte) setting});
        message.writeBytes(escaped(value));
        message.writeBytes(new byte[] {(byte) IAC, (byte) SE});
        write(message.toByteArray(), false);
    }

    @Override
    public void send(byte[] bytes) {
        write(escaped(bytes), true);
    }

    private static byte[] escaped(byte[] bytes) {
        var doubled = new ByteArrayOutputStream(bytes.length);
        for (byte b : bytes) {
            doubled.write(b);
            if (b == (byte) IAC) {
                doubled.write(b);
            }
        }
        return doubled.toByteArray();
    }

    private void write(byte[] bytes, boolean isData) {
        writes.add(isData);
        socket.send(bytes);
    }

    @Override
    public void sent() {
        if (writes.remove()) {
            receiver.sent();
        }
    }

    @Override
    public void received(ByteBuf bytes) {
        ByteBuf data = Unpooled.buffer(bytes.readableBytes());
        for (int at = bytes.readerIndex(); at < bytes.writerIndex(); at++) {
            int next = bytes.getUnsignedByte(at);
            if (isOpen && state == (next == IAC ? State.COMMAND : State.DATA)) {
                data.writeByte(next);
            }
            state = stateAfter(next);
        }
        if (data.isReadable()) {
            receiver.received(data);
        }
    }

    private State stateAfter(int next) {
        return switch (state) {
            case DATA -> next == IAC ? State.COMMAND : State.DATA;
            case COMMAND -> {
                verb = next;
                yield next >= WILL && next <= DONT ? State.OPTION : next == SB ? State.PARAMETERS : State.DATA;
            }
            case OPTION -> {
                answer(next);
                yield State.DATA;
            }
            case PARAMETERS -> next == IAC ? State.PARAMETERS_COMMAND : State.PARAMETERS;
            case PARAMETERS_COMMAND -> next == SE ? State.DATA : State.PARAMETERS;
        };
    }

    private void answer(int option) {
        boolean isOurs = option == BINARY || option == COM_PORT;
        if (option == COM_PORT && verb == DO && !isOpen) {
            isOpen = true;
            sendSettings();
            receiver.opened();
        } else if (option == COM_PORT && verb == DONT) {
            closed("the server refuses RFC 2217");
        } else if (!isOurs && (verb == DO || verb == WILL) && !refused.get(verb << 8 | option)) {
            refused.set(verb << 8 | option);
            negotiate(verb == DO ? WONT : DONT, option);
        }
    }

    @Override
    public void closed(String cause) {
        receiver.closed(cause);
    }

    @Override
    public void close() {
        isOpen = false;
        socket.close();
    }
}
