package io.kicker.drivers.port.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Severity;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The clock stands still during each scan, so a healthy record that had to wait for any time-out would never finish. */
class DeafPortsTest {
    private static final int PORTS = 200;

    /** Long enough for the deaf to time out, wait for a late reply, and ask again. */
    private static final int SCANS = 50;

    private final EventLoopGroup instruments = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

    @AfterEach
    void close() {
        instruments.shutdownGracefully(0, 30, TimeUnit.SECONDS).syncUninterruptibly();
    }

    /** Gives the TCP port at which each connection is an instrument. One that is not deaf answers with a count. */
    private int listen(boolean isDeaf) {
        var server = new ServerBootstrap()
                .group(instruments)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (!isDeaf) {
                            channel.pipeline().addLast(new Counter());
                        }
                    }
                });
        Channel listener = server.bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    private static final class Counter extends SimpleChannelInboundHandler<ByteBuf> {
        private int requests;

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf request) {
            if (request.bytesBefore((byte) '\n') >= 0) {
                var unused = context.writeAndFlush(ByteBufUtil.writeAscii(context.alloc(), ++requests + "\n"));
            }
        }
    }

    @Test
    void withHalfThePortsDeafNoHealthyRecordMissesAScan(@TempDir Path directory) throws IOException {
        var script = new StringBuilder();
        var database = new StringBuilder();
        int deaf = listen(true);
        int healthy = listen(false);
        for (int port = 0; port < PORTS; port++) {
            script.append("drvAsynIPPortConfigure P%1$d 127.0.0.1:%2$d\nasynWaitConnect P%1$d 30\n"
                    .formatted(port, port % 2 == 1 ? deaf : healthy));
            database.append("""
                    record(longin, r%1$d) { field(DTYP, stream) field(INP, "@count.proto get P%1$d") field(SCAN, ".1 second") }
                    """.formatted(port));
        }
        Files.writeString(directory.resolve("count.proto"), "Terminator = LF; get { out \"?\"; in \"%d\"; }");
        var clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .clock(clock)
                        .directory(directory)
                        .console(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()))
                        .loadText(database.toString())
                        .script(Files.writeString(directory.resolve("st.cmd"), script))
                        .start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(30))
                        .build()) {
            var counts = new AtomicIntegerArray(PORTS / 2);
            IntStream.range(0, counts.length())
                    .forEach(i -> client.monitor("ca://r" + 2 * i, value -> counts.set(i, value.asInt())));

            for (int scan = 1; scan <= SCANS; scan++) {
                int expected = scan;
                clock.advance(Duration.ofMillis(100));
                await().atMost(Duration.ofSeconds(30))
                        .pollInterval(Duration.ofMillis(2))
                        .untilAsserted(() -> assertThat(
                                        IntStream.range(0, counts.length()).map(counts::get))
                                .containsOnly(expected));
            }

            for (int port = 0; port < PORTS; port++) {
                assertThat(client.get("ca://r" + port).severity())
                        .isEqualTo(port % 2 == 1 ? Severity.INVALID : Severity.NO_ALARM);
            }
            assertThat(client.get("r1.STAT").asString()).isEqualTo("TIMEOUT");
        }
    }
}
