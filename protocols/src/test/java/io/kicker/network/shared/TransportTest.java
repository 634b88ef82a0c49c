package io.kicker.network.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TransportTest {
    @Test
    void aSocketThatCannotBeMadeIsReportedOnItsOwnLoop() {
        try (var transport = new Transport("test", 1)) {
            EventLoop loop = transport.loops().next();
            var bootstrap = new Bootstrap().group(loop).handler(new ChannelInboundHandlerAdapter());
            bootstrap.channelFactory(() -> {
                throw new ChannelException("Too many open files");
            });

            ChannelFuture opening = Transport.toldOn(loop, bootstrap.connect(Addresses.LOOPBACK, 1));

            var toldOnLoop = new CompletableFuture<Boolean>();
            opening.addListener(failed -> toldOnLoop.complete(loop.inEventLoop()));
            assertThat(toldOnLoop.join()).isTrue();
            assertThat(opening.cause()).hasMessage("Too many open files");
        }
    }
}
