package io.kicker.ioc.internal.serving.access;

import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import io.kicker.pvdata.Request;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A database, rules for it and two callers, for tests that start IOCs with them. */
abstract class RuledIocs {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final Caller ANN = caller("ann", "10.0.0.1");
    static final Caller BOB = caller("bob", "10.0.0.2");

    static final String DATABASE = """
            record(ao, magnet) { field(VAL, 1.5) info(Q:group, {both: {m: {+channel: VAL, +putorder: 1}}}) }
            record(ao, secret) { field(ASG, secret) }
            record(ao, gated) { field(ASG, gated) }
            record(ao, permit) { field(VAL, 0) field(PINI, YES) field(HIHI, 5) field(HHSV, INVALID) }
            record(calc, count) { field(CALC, "VAL+1") info(Q:group, {both: {go: {+type: proc, +channel: PROC, +putorder: 2}}}) }
            record(stringout, note) {}
            record(waveform, wave) { field(FTVL, LONG) field(NELM, 100) }
            record(sub, reload) { field(INAM, asSubInit) field(SNAM, asSubProcess) field(BRSV, MAJOR) }
            """;

    static final String RULES = """
            UAG(ops) {ann}
            HAG(room) {10.0.0.1, localhost}
            ASG(DEFAULT) { RULE(1,READ) RULE(1,WRITE,TRAPWRITE) {UAG(ops) HAG(room)} }
            ASG(secret) { RULE(0,WRITE) {UAG(ops)} }
            ASG(gated) { INPA(permit) RULE(1,WRITE) {CALC("A=1")} }
            """;

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    final StringWriter out = new StringWriter();
    final StringWriter err = new StringWriter();
    final AtomicInteger notices = new AtomicInteger();

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    static Caller caller(String user, String address) {
        return new Caller(user, NetUtil.createInetAddressFromIpAddressString(address), Protocol.PVA);
    }

    static ConditionFactory soon() {
        return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5));
    }

    <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }

    Path write(String rules) throws IOException {
        return Files.writeString(folder.resolve("site.acf"), rules);
    }

    IocBuilder unruled() {
        return Ioc.builder()
                .network(Network.isolated())
                .console(new PrintWriter(out), new PrintWriter(err))
                .loadText(DATABASE);
    }

    Ioc start(String rules) throws IOException {
        return keep(unruled().accessRules(write(rules)).start());
    }

    Channel open(Ioc ioc, String name, Caller caller) {
        return keep(Objects.requireNonNull(ioc.channels().open(name, caller, new Channel.Listener() {
            @Override
            public void rightsChanged() {
                notices.incrementAndGet();
            }
        })));
    }

    static void put(Channel channel, Object value) {
        channel.put(new Sample().setValue(value), Request.DEFAULT);
    }
}
