package io.kicker.drivers.port.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.drivers.port.internal.OctetCall.Reply;
import io.kicker.drivers.port.internal.line.IpFarEnd;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.text.ByteStrings;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A port on a clock that is moved by hand, with an instrument that echoes all but the requests that start with "?". */
class PortTest {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(30);
    private static final long SECOND = 1_000_000_000;

    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final CompletableFuture<DriverContext> context = new CompletableFuture<>();
    private final MockInstrument instrument = new MockInstrument(0, PortTest::echo);
    private final Ioc ioc = Ioc.builder()
            .network(Network.isolated())
            .clock(clock)
            .plugin(new DevicePlugin() {
                @Override
                public void load(DriverContext given) {
                    context.complete(given);
                }
            })
            .prepare();
    private final Port port = add("L0", instrument.port());

    PortTest() throws IOException {}

    private static @Nullable String echo(String line) {
        return line.startsWith("?") ? null : line + "\r\n";
    }

    private Port add(String name, int tcpPort) {
        Port added = Ports.of(context.join()).add(name, new IpFarEnd("127.0.0.1:" + tcpPort), true);
        added.setInputEos(Escapes.parse("\\r\\n"));
        added.setOutputEos(Escapes.parse("\\n"));
        return added;
    }

    @AfterEach
    void close() throws IOException {
        ioc.close();
        instrument.close();
    }

    private static CompletableFuture<String> ask(OctetCall user, String request, long timeout, int priority) {
        return user.start(Escapes.parse(request), Integer.MAX_VALUE, timeout, priority)
                .thenApply(PortTest::text);
    }

    private static String text(Reply reply) {
        return ByteStrings.escape(reply.bytes());
    }

    private CompletableFuture<String> ask(String request) {
        return ask(new OctetCall(port, request), request, SECOND, 0);
    }

    private static void assertReply(CompletableFuture<String> reply, String expected) {
        assertThat(reply).succeedsWithin(LONG_ENOUGH).isEqualTo(expected);
    }

    private static void assertFails(CompletableFuture<String> reply, String cause) {
        assertThat(reply).failsWithin(LONG_ENOUGH).withThrowableThat().withMessageEndingWith(cause);
    }

    private void settle() {
        settle(port);
    }

    private static void settle(Port port) {
        var idle = new CompletableFuture<Void>();
        port.execute(() -> port.afterWaitingInput(() -> idle.complete(null)));
        assertThat(idle).succeedsWithin(LONG_ENOUGH);
    }

    private void advance(double seconds) {
        advance(port, seconds);
    }

    private void advance(Port port, double seconds) {
        settle(port);
        clock.advance(Duration.ofNanos(Math.round(seconds * 1e9)));
        settle(port);
    }

    /** Sends input, and waits until the port has it. */
    private void send(String bytes) throws IOException {
        long expected = port.count(Counter.BYTES_RECEIVED) + bytes.length();
        instrument.send(bytes);
        await().atMost(LONG_ENOUGH).until(() -> port.count(Counter.BYTES_RECEIVED) == expected);
    }

    private void timeOut(String request) throws InterruptedException {
        CompletableFuture<String> unanswered = ask(request);
        assertThat(instrument.request()).isEqualTo(request);
        advance(1);
        assertFails(unanswered, "L0: no reply in 1000 ms");
    }

    @Test
    void aStallOfThisProcessIsNoPauseInAReply() throws Exception {
        port.setInputEos(new byte[0]);
        CompletableFuture<String> reply = ask("?");
        instrument.request();
        send("12");

        var stalled = new CompletableFuture<Void>();
        var resumed = new CompletableFuture<Void>();
        port.execute(() -> {
            stalled.complete(null);
            resumed.join();
        });
        stalled.join();
        instrument.send("34");
        clock.advance(Duration.ofSeconds(1));
        resumed.complete(null);
        await().atMost(LONG_ENOUGH).until(() -> port.count(Counter.BYTES_RECEIVED) == 4);
        advance(1);

        assertReply(reply, "1234");
    }

    @Test
    void turnsGoByPriorityAndThenInOrderAndAReplyMayComeInPieces() throws Exception {
        CompletableFuture<String> first = ask("?");
        instrument.request();
        List<CompletableFuture<String>> rest = Stream.of("a0", "b2", "c0", "d1", "e2")
                .map(name -> ask(new OctetCall(port, name), name, SECOND, name.charAt(1) - '0'))
                .toList();
        send("\0\r\u00ff\r");
        instrument.send("\n");

        assertReply(first, "\\x00\\r\\xff");
        assertReply(rest.get(2), "c0");
        for (String expected : List.of("b2", "e2", "d1", "a0", "c0")) {
            assertThat(instrument.request()).isEqualTo(expected);
        }
        assertThat(port.count(Counter.TRANSACTIONS)).isEqualTo(6);
        assertThat(port.exchanges())
                .map(exchange -> exchange.kind() + " " + exchange.user() + " " + exchange.text())
                .containsSequence("SENT ? ?\\n", "RECEIVED ? \\x00\\r\\xff\\r\\n", "SENT b2 b2\\n");
    }

    @Test
    void aUserWhoseTurnNeverCameGoesFirstTheNextTime() throws Exception {
        CompletableFuture<String> slow = ask(new OctetCall(port, "slow"), "?", 60 * SECOND, 0);
        instrument.request();
        var starved = new OctetCall(port, "starved");
        CompletableFuture<String> missed = ask(starved, "never sent", SECOND, 0);
        advance(5);
        assertFails(missed, "L0: the port stayed busy");

        CompletableFuture<String> other = ask("other");
        CompletableFuture<String> again = ask(starved, "again", SECOND, 0);
        settle();
        instrument.send("done\r\n");

        assertReply(slow, "done");
        assertReply(again, "again");
        assertReply(other, "other");
        assertThat(instrument.request()).isEqualTo("again");
    }

    @Test
    void aLateReplyIsWaitedForAndDiscarded() throws Exception {
        timeOut("?slow");
        CompletableFuture<String> next = ask("?next");
        advance(1.5);
        send("late\r\n");
        advance(0.1);
        assertThat(instrument.request()).isEqualTo("?next");
        send("right\r\n");
        advance(0.25);

        assertReply(next, "right");
        assertThat(port.count(Counter.BYTES_DISCARDED)).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({"'\r\n', 1234, 56, '78\r\n', 0", "'\r\n', '123\r', '', '\n', 0", "'', 12345, 6, 78, 1"})
    void theSlowTailOfATruncatedReplyIsNotTakenForTheNext(
            String eos, String start, String middle, String end, int pause) throws Exception {
        port.setInputEos(Escapes.parse(eos));
        var cut = new OctetCall(port, "short").start(Escapes.parse("?long"), 4, SECOND, 0);
        instrument.request();
        CompletableFuture<String> next = ask("?next");
        send(start);
        assertReply(cut.thenApply(PortTest::text), ByteStrings.escape(Escapes.parse(start.substring(0, 4))));
        advance(0.4);
        send(middle);
        advance(0.4);
        send(end);
        advance(pause);
        assertThat(instrument.request()).isEqualTo("?next");
        send("right" + eos);
        advance(pause);

        assertReply(next, "right");
    }

    @Test
    void aTailThatNeverComesIsWaitedForOnce() throws Exception {
        var exact = new OctetCall(port, "exact");
        for (int wait : new int[] {0, 1, 0}) {
            var reply = exact.start(Escapes.parse("?four"), 4, SECOND, 0);
            advance(wait);
            instrument.request();
            send("1234");

            assertReply(reply.thenApply(PortTest::text), "1234");
        }
    }

    @Test
    void theBacklogOfAnInstrumentThatHadStalledFailsOneReadAndIsTakenByNone() throws Exception {
        timeOut("?first");
        advance(60);
        CompletableFuture<String> second = ask("?second");
        instrument.request();
        send("for the first\r\n");
        send("for the second\r\n");
        assertFails(second, "L0: late replies came");

        advance(2);
        CompletableFuture<String> third = ask("?third");
        instrument.request();
        send("for the third\r\n");

        assertReply(third, "for the third");
    }

    /** The next request is sent, the late reply comes after one delay, and the true one after another. */
    @ParameterizedTest
    @CsvSource({"'\r\n', 0, 0.9", "'\r\n', 0.5, 0.9", "'\r\n', 0.9, 3.9", "'', 0.5, 1.5"})
    void aReplyThatMissesTheWaitIsNotTakenEvenIfTheTrueOneIsFarBehind(String eos, double first, double second)
            throws Exception {
        port.setInputEos(Escapes.parse(eos));
        timeOut("?first");
        advance(2);
        CompletableFuture<String> next = ask("?next");
        instrument.request();
        advance(first);
        send("late" + eos);
        advance(second);
        send("true" + eos);
        advance(1);

        assertFails(next, "L0: late replies came");
    }

    @Test
    void aRequestThatIsNeverAnsweredDelaysTheOthersLittleOnceThatIsKnown() throws Exception {
        var mute = new OctetCall(port, "mute");
        for (double[] waitAndWatch : new double[][] {{2, 1}, {0, 0.25}}) {
            CompletableFuture<String> unanswered = ask(mute, "?mute", SECOND, 0);
            instrument.request();
            advance(1);
            assertFails(unanswered, "no reply in 1000 ms");
            advance(waitAndWatch[0]);
            CompletableFuture<String> healthy = ask("?healthy");
            instrument.request();
            send("right\r\n");
            advance(waitAndWatch[1]);

            assertReply(healthy, "right");
        }
    }

    @Test
    void anInstrumentThatAlwaysSaysMoreThanIsReadIsBelievedAgainAfterATimeOut() throws Exception {
        timeOut("?first");
        advance(2);
        CompletableFuture<String> doubted = ask("?second");
        instrument.request();
        send("2\r\nOK\r\n");
        assertFails(doubted, "late replies came");
        advance(2);

        CompletableFuture<String> believed = ask("?third");
        instrument.request();
        send("3\r\nOK\r\n");
        assertReply(believed, "3");
    }

    @Test
    void aTimeOutCanCostTheConnectionAndItsLateReplyWithIt() throws Exception {
        port.setOption("disconnectOnReadTimeout", "Y");
        port.setOption("lateReplyTimeout", "0");
        timeOut("?first");

        assertReply(ask("b"), "b");
        assertThat(port.count(Counter.CONNECTS)).isEqualTo(2);
    }

    @Test
    void aWriteThatIsNotTakenFailsAndClosesTheConnection() throws Exception {
        try (var full = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Port blocked = add("L1", full.getLocalPort());
            var write = new OctetCall(blocked, "large")
                    .start(new byte[32 << 20], 0, SECOND, 0)
                    .thenApply(PortTest::text);
            await().atMost(LONG_ENOUGH).until(() -> blocked.count(Counter.BYTES_SENT) > 0);
            await().atMost(LONG_ENOUGH).until(() -> {
                advance(1);
                return write.isDone();
            });

            assertFails(write, "L1: not written in 1000 ms");
            assertThat(blocked.count(Counter.DISCONNECTS)).isOne();
        }
    }

    @Test
    void aPacedPortSendsEachByteAfterThePauseAndTheEchoOfTheLast() throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Port paced = add("L1", server.getLocalPort());
            paced.setOption("delay", "0.5");
            paced.setOption("echo", "Y");
            var user = new OctetCall(paced, "paced");
            CompletableFuture<String> reply = ask(user, "ab", 600 * SECOND, 0);
            try (Socket far = server.accept()) {
                for (char expected : "ab\n".toCharArray()) {
                    assertThat(far.getInputStream().read()).isEqualTo(expected);
                    long heard = paced.count(Counter.BYTES_RECEIVED);
                    far.getOutputStream().write(expected);
                    await().atMost(LONG_ENOUGH).until(() -> paced.count(Counter.BYTES_RECEIVED) > heard);
                    advance(paced, 0.499);
                    assertThat(far.getInputStream().available()).isZero();
                    advance(paced, 0.001);
                }
                far.getOutputStream().write("ok\r\n".getBytes(StandardCharsets.US_ASCII));
                assertReply(reply, "ok");

                reply = ask(user, "cd", 600 * SECOND, 0);
                far.getOutputStream().write(far.getInputStream().read() + 1);
                assertFails(reply, "L1: the echo of \"c\" is \"d\"");

                reply = ask(user, "ef", SECOND, 0);
                assertThat(far.getInputStream().read()).isEqualTo('e');
                advance(paced, 1);
                assertFails(reply, "L1: no echo in 1000 ms");
            }
        }
    }

    @Test
    void theRestOfAPacedRequestIsNotSentOnANewConnection() throws Exception {
        assertReply(ask("a"), "a");
        port.setOption("delay", "30");
        CompletableFuture<String> reply = ask("SET 10");
        settle();
        instrument.hangUp();
        await().atMost(LONG_ENOUGH).until(() -> !port.isConnected());
        advance(5);
        await().atMost(LONG_ENOUGH).until(port::isConnected);
        advance(25);

        assertFails(reply, "L0: lost during the request");
    }

    @Test
    void anHttpPortConnectsForEachRequestAndItsReplyEndsWithTheConnection() throws Exception {
        assertReply(ask("a"), "a");
        instrument.request();
        port.setOption("hostInfo", "127.0.0.1:" + instrument.port() + " HTTP");
        for (String page : List.of("one", "two")) {
            CompletableFuture<String> reply = ask("?");
            instrument.request();
            instrument.send(page);
            instrument.hangUp();

            assertReply(reply, page);
        }
        advance(10);
        assertThat(port.count(Counter.CONNECTS)).isEqualTo(3);
    }

    @Test
    void unsolicitedInputReachesListenersAndNoLaterRequest() throws Exception {
        var heard = new StringBuilder();
        assertReply(ask("a"), "a");
        port.addListener(new PortListener() {
            @Override
            public void input(ByteBuf bytes) {
                heard.append(bytes.toString(StandardCharsets.ISO_8859_1));
            }
        });
        send("news\r\n");

        assertReply(ask("b"), "b");
        assertThat(heard).hasToString("news\r\nb\r\n");
    }

    @Test
    void inputWithoutAnEndIsBounded() throws Exception {
        CompletableFuture<String> endless = ask("?");
        instrument.request();

        instrument.send("x".repeat(port.longestInput() + 1));

        assertFails(endless, "(EPICS_KICKER_MAX_PORT_INPUT_BYTES)");
    }

    @Test
    void aLostPortFailsAtOnceRecoversUnaidedAndRepeatsNoWrite() throws Exception {
        var changes = new LinkedBlockingQueue<Boolean>();
        CompletableFuture<String> cutOff = ask("?write");
        instrument.request();
        settle();
        port.addListener(new PortListener() {
            @Override
            public void connectionChanged(boolean connected) {
                changes.add(connected);
            }
        });
        instrument.close();
        assertFails(cutOff, "L0: the instrument hung up");
        assertFails(ask("refused"), "L0: Connection refused");

        try (var restarted = new MockInstrument(instrument.port(), PortTest::echo)) {
            advance(4);
            await().atMost(LONG_ENOUGH).until(() -> changes.size() == 2);
            assertReply(ask("back"), "back");

            assertThat(restarted.request()).isEqualTo("back");
            assertThat(changes).containsExactly(false, true);
        }
    }

    @Test
    void aDeafPortAndADriverThatThrowsHoldUpNobodyElse() throws Exception {
        try (var deaf = new MockInstrument(0, line -> null)) {
            CompletableFuture<String> unanswered = ask(new OctetCall(add("L1", deaf.port()), "deaf"), "a", SECOND, 0);
            deaf.request();
            var cause = new CompletableFuture<PortException.Reason>();
            new PortUser(port, "faulty") {
                @Override
                protected void granted() {
                    throw new IllegalStateException("on purpose");
                }

                @Override
                protected void done() {}

                @Override
                protected void received(ByteBuf message, End end) {}

                @Override
                protected void failed(PortException failure) {
                    cause.complete(failure.reason());
                }
            }.request(0, SECOND);

            assertReply(ask("b"), "b");
            assertThat(cause).isCompletedWithValue(PortException.Reason.DRIVER);
            assertThat(unanswered).isNotDone();
        }
    }

    @Test
    void aLongReplyWhoseFirstByteHasPassedTheWireIsInTime() throws Exception {
        var held = new LinkedBlockingQueue<Runnable>();
        port.setWire((protocol, peer) -> (direction, message, release) -> held.add(release));
        String text = "x".repeat(1000);
        CompletableFuture<String> reply = ask(text);
        held.take().run();
        held.take().run();
        advance(5);

        assertThat(reply).isNotDone();
        held.take().run();
        assertReply(reply, text);
    }

    @Test
    void aWireHoldsBothDirections() throws Exception {
        var held = new LinkedBlockingQueue<Runnable>();
        port.setWire((protocol, peer) -> (direction, message, release) -> held.add(release));

        CompletableFuture<String> reply = ask("a");
        held.take().run();
        Runnable answer = held.take();
        settle();
        assertThat(reply).isNotDone();
        answer.run();

        assertReply(reply, "a");
    }
}
