package io.kicker.services.finder.internal.receiver;

import io.kicker.services.recsync.internal.RecSync;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The receiver's end of one IOC's connection. Its state belongs to the receiver's event loop. */
final class CasterCircuit extends ByteToMessageDecoder {
    private static final int MOST_SILENT_TICKS = 2;
    private static final int MOST_UPLOAD_TICKS = 20;

    /** Outside an upload, messages have a few bytes. */
    private static final int MAX_IDLE_BODY_BYTES = 1024;

    private enum Phase {
        GREETING,
        WAITING,
        UPLOADING,
        UPLOADED,
        CLOSED
    }

    private final RecordReceiver receiver;
    private final SocketChannel socket;
    private final InetSocketAddress source;
    private Phase phase = Phase.GREETING;
    private @Nullable Upload upload;
    private @Nullable String listedAs;
    private int silentTicks;
    private int uploadTicks;

    CasterCircuit(RecordReceiver receiver, SocketChannel socket) {
        this.receiver = receiver;
        this.socket = socket;
        source = socket.remoteAddress();
    }

    /** Lets the IOC upload. */
    Upload admit(Set<String> infoTags) {
        phase = Phase.UPLOADING;
        silentTicks = 0;
        Upload admitted = new Upload(source, infoTags);
        upload = admitted;
        send(RecSync.serverGreet());
        return admitted;
    }

    void tick() {
        if (phase != Phase.WAITING && ++silentTicks > MOST_SILENT_TICKS) {
            refuse("it does not answer");
        } else if (phase == Phase.UPLOADING && ++uploadTicks > MOST_UPLOAD_TICKS) {
            refuse("its upload takes too long");
        } else if (phase == Phase.UPLOADED && socket.isWritable()) {
            send(RecSync.numbered(RecSync.PING, ThreadLocalRandom.current().nextInt()));
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (phase == Phase.CLOSED) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= RecSync.HEADER_BYTES) {
            int start = in.readerIndex();
            long length = in.getUnsignedInt(start + 4);
            if (in.getShort(start) != RecSync.MAGIC) {
                refuse("it does not speak RecSync");
            } else if (length > (phase == Phase.UPLOADING ? RecSync.MAX_BODY_BYTES : MAX_IDLE_BODY_BYTES)) {
                refuse("it sent a message of " + length + " bytes");
            } else if (in.readableBytes() >= RecSync.HEADER_BYTES + length) {
                silentTicks = 0;
                try {
                    handle(
                            in.getUnsignedShort(start + 2),
                            in.skipBytes(RecSync.HEADER_BYTES).readSlice((int) length));
                } catch (IndexOutOfBoundsException e) {
                    refuse("a message is shorter than its contents");
                } catch (IllegalArgumentException e) {
                    refuse(String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private void handle(int id, ByteBuf body) {
        if (phase == Phase.GREETING) {
            if (id == RecSync.CLIENT_GREET && body.skipBytes(4).readInt() == receiver.key) {
                phase = Phase.WAITING;
                receiver.awaitTurn(this);
            } else {
                refuse("it did not greet with the announced key");
            }
        } else if (upload != null) {
            receive(id, body, upload);
        } else if (id == RecSync.ADD_RECORD || id == RecSync.DEL_RECORD || id == RecSync.ADD_INFO) {
            refuse("it changed its records outside an upload, and must upload them again");
        }
    }

    private void receive(int id, ByteBuf body, Upload into) {
        switch (id) {
            case RecSync.ADD_RECORD -> into.addRecord(body);
            case RecSync.ADD_INFO -> into.addInfo(body);
            case RecSync.DEL_RECORD -> into.records.remove(body.readInt());
            case RecSync.UPLOAD_DONE -> {
                phase = Phase.UPLOADED;
                upload = null;
                listedAs = into.iocId();
                receiver.store(into, this::disconnect);
                return;
            }
            default -> {} // The specification has unknown messages ignored.
        }
        receiver.checkMemory();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        phase = Phase.CLOSED;
        receiver.closed(this, upload, listedAs);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            disconnect();
        } else {
            refuse(cause.toString());
        }
    }

    private void disconnect() {
        var unused = socket.close();
    }

    private void send(byte[] message) {
        var unused = socket.writeAndFlush(Unpooled.wrappedBuffer(message));
    }

    private void refuse(String reason) {
        if (phase != Phase.CLOSED) {
            phase = Phase.CLOSED;
            receiver.warn("The recceiver drops " + source + ": " + reason);
            disconnect();
        }
    }
}
