package io.kicker.client.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;

/** Counts what passes over all of a client's circuits. */
@ChannelHandler.Sharable
public final class TrafficMeter extends ChannelDuplexHandler {
    private long bytesSent;
    private long bytesReceived;
    private long messagesSent;
    private long messagesReceived;
    private long writes;
    private long reads;

    /** Takes the counts as they stand. */
    public interface Reader<T> {
        T read(long bytesSent, long bytesReceived, long messagesSent, long messagesReceived, long writes, long reads);
    }

    <T> T read(Reader<T> reader) {
        return reader.read(bytesSent, bytesReceived, messagesSent, messagesReceived, writes, reads);
    }

    void messageSent() {
        messagesSent++;
    }

    void messageReceived() {
        messagesReceived++;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        reads++;
        bytesReceived += ((ByteBuf) bytes).readableBytes();
        context.fireChannelRead(bytes);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // it is the caller's promise
    public void write(ChannelHandlerContext context, Object bytes, ChannelPromise promise) {
        bytesSent += ((ByteBuf) bytes).readableBytes();
        context.write(bytes, promise);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        writes++;
        context.flush();
    }
}
