package io.kicker.network.shared;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.unix.UnixChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a listening socket from taking the process's last file descriptors, which autosave, stores, links and the
 * class loader need. Should they run out all the same, it stops accepting for a moment instead of spinning.
 */
final class DescriptorGuard extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(DescriptorGuard.class);
    private static final String LIMIT_LINE = "Max open files";
    private static final int RESERVE = 64;
    private static final long PAUSE_MILLIS = 500;

    private final long limit = readLimit();
    private final BooleanSupplier makeRoom;

    /** {@code makeRoom} closes a connection that matters less than a new one, if there is any. */
    DescriptorGuard(BooleanSupplier makeRoom) {
        this.makeRoom = makeRoom;
    }

    /** Linux's figure. The portable way to it, JMX, would add tens of milliseconds to each start. */
    private static long readLimit() {
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/limits"))) {
                if (line.startsWith(LIMIT_LINE)) {
                    return Long.parseLong(
                            line.substring(LIMIT_LINE.length()).strip().split(" ", 2)[0]);
                }
            }
        } catch (IOException | NumberFormatException e) {
            LOG.debug("The limit on open files is unknown: {}", e.toString());
        }
        return Long.MAX_VALUE;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        // A new descriptor is the lowest that is free, so all below it are in use.
        long left = accepted instanceof UnixChannel socket ? limit - socket.fd().intValue() : Long.MAX_VALUE;
        if (left > RESERVE || (makeRoom.getAsBoolean() && left > RESERVE / 2)) {
            context.fireChannelRead(accepted);
        } else {
            Channel socket = (Channel) accepted;
            LOG.warn(
                    "Refusing {}: nearly all of the {} file descriptors are in use (ulimit -n)",
                    socket.remoteAddress(),
                    limit);
            socket.unsafe().closeForcibly();
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // it ends with the loop
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var config = context.channel().config();
        if (config.isAutoRead()) {
            config.setAutoRead(false);
            context.executor().schedule(() -> config.setAutoRead(true), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        }
        LOG.warn("Cannot accept a client at {}: {}", context.channel().localAddress(), cause.getMessage());
    }
}
