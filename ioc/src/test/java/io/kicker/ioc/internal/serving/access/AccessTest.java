package io.kicker.ioc.internal.serving.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.client.Pv;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.internal.record.database.RecordChannel;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest extends RuledIocs {
    @Test
    void aRuleNeedsItsUserItsHostAndItsLevel() throws IOException {
        Ioc ioc = start(RULES);

        assertThat(open(ioc, "magnet", ANN).rights()).isEqualTo(Rights.READ_WRITE);
        assertThat(open(ioc, "magnet.STAT", ANN).rights()).isEqualTo(Rights.READ);
        assertThat(open(ioc, "magnet", caller("ann", "10.0.0.2")).rights()).isEqualTo(Rights.READ);
        assertThat(open(ioc, "magnet", caller("bob", "10.0.0.1")).rights()).isEqualTo(Rights.READ);
        assertThat(open(ioc, "secret", ANN).rights()).isEqualTo(Rights.READ_WRITE);
        assertThat(open(ioc, "secret.HOPR", ANN).rights()).isEqualTo(Rights.NONE);
        assertThat(open(ioc, "secret.VAL{\"ts\":{}}", BOB).rights()).isEqualTo(Rights.NONE);
        assertThat(open(ioc, "both", BOB).rights()).isEqualTo(Rights.READ);
        assertThat(open(ioc, "secret.HOPR", Caller.ofIoc(Protocol.LOCAL)).rights())
                .isEqualTo(Rights.READ_WRITE);
    }

    @Test
    void aChannelRefusesEvenIfNobodyAskedForItsRights() throws IOException {
        Ioc ioc = start(RULES);
        Channel secret = open(ioc, "secret", BOB);
        Channel magnet = open(ioc, "magnet", BOB);

        assertThatThrownBy(() -> secret.read(new Sample())).hasMessage("no read access");
        assertThatThrownBy(() -> secret.monitor(1, Request.DEFAULT, update -> {}))
                .hasMessage("no read access");
        assertThatThrownBy(() -> put(magnet, 2)).hasMessage("no write access");
        assertThatThrownBy(magnet::process).hasMessage("no write access");
        assertThatThrownBy(() -> magnet.acknowledge(Severity.MAJOR)).hasMessage("no write access");
        assertThatThrownBy(open(ioc, "both", BOB)::process).hasMessageContaining("no write access to count");
    }

    @Test
    void theGuardPassesOnUncheckedOnlyWhatNeedsNoRight() throws NoSuchMethodException {
        List<String> unchecked = new ArrayList<>();
        for (Method method : Channel.class.getDeclaredMethods()) {
            if (!method.isSynthetic()
                    && GuardedChannel.class
                                    .getMethod(method.getName(), method.getParameterTypes())
                                    .getDeclaringClass()
                            != GuardedChannel.class) {
                unchecked.add(method.getName());
            }
        }
        // An assign is made of the guard's own read and put.
        assertThat(unchecked)
                .containsExactlyInAnyOrder(
                        "assign",
                        "describe",
                        "protocol",
                        "isConnected",
                        "wouldLose",
                        "label",
                        "isCharacters",
                        "isLink",
                        "fieldCapacity",
                        "unacknowledged",
                        "transientsNeedAcknowledging");
    }

    @Test
    void withoutRulesChannelsAreNotWrappedAndCannotBeLater() throws IOException {
        Ioc ioc = keep(unruled().start());
        ioc.shell().execute("asSetFilename " + write(RULES));

        assertThatThrownBy(ioc::reloadAccessRules).hasMessageContaining("access security is off");
        assertThat(open(ioc, "secret", BOB)).isInstanceOf(RecordChannel.class);
    }

    @Test
    void aStructuredRecordIsInTheGroupOfItsNameAndItsCallsAreWrites() throws IOException {
        Structure value = Structure.of(Map.of("value", 1));
        Ioc ioc = start(RULES);
        ioc.add(PvRecord.builder("optics", value).onCall(argument -> argument).build());
        Channel optics = open(ioc, "optics", BOB);
        assertThatThrownBy(() -> optics.call(value)).hasMessage("no write access");

        write(RULES + "ASG(pv:optics) { RULE(0,WRITE,TRAPWRITE) }");
        ioc.reloadAccessRules();

        assertThat(notices).hasValue(1);
        assertThat(optics.call(value).toCompletableFuture().join()).isEqualTo(value);
        optics.put(
                new Sample().setStructure(value.with("value", 2), ChangeSet.of(value.type(), "value")),
                Request.DEFAULT);
        soon().untilAsserted(() -> assertThat(err.toString())
                .contains("pv=\"optics\" action=\"call ", "pv=\"optics\" old={\"value\":1} new={\"value\":2}"));
    }

    @Test
    void aPutToAsgMovesAllOfTheRecordsOpenChannelsAtOnce() throws IOException {
        Ioc ioc = start(RULES);
        List<Channel> channels =
                List.of(open(ioc, "magnet", BOB), open(ioc, "magnet.EGU", BOB), open(ioc, "both", BOB));
        open(ioc, "magnet", BOB).close();
        Channel other = open(ioc, "note", BOB);

        put(open(ioc, "magnet.ASG", Caller.ofIoc(Protocol.LOCAL)), "secret");

        assertThat(channels).extracting(Channel::rights).containsOnly(Rights.NONE);
        assertThat(other.rights()).isEqualTo(Rights.READ);
        assertThat(notices).hasValue(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aClientIsToldAsAnInputGivesAndTakesItsRights(String protocol) throws IOException {
        Ioc ioc = start(RULES);
        Pv gated = keep(Client.builder(ioc.network()).timeout(PATIENCE).build()).pv(protocol + "gated");
        List<Integer> heard = new CopyOnWriteArrayList<>();
        ioc.shell().execute("dbpf permit 1");
        gated.monitor(value -> heard.add(value.asInt()));
        soon().until(() -> heard.contains(0));

        ioc.shell().execute("dbpf permit 0");
        soon().until(() -> !gated.connection().orElseThrow().rights().canWrite());
        assertThatThrownBy(gated::get).hasMessageContaining("no read access");
        ioc.shell().execute("dbpf gated 1");
        ioc.shell().execute("dbpf gated 2");
        ioc.shell().execute("dbpf permit 1");

        soon().until(() -> heard.contains(2));
        assertThat(heard).doesNotContain(1);
        gated.put(3);
    }

    @Test
    void aRuleIsOffWhileAnInputInAnotherIocIsInvalidOrGone() throws IOException {
        Ioc other = keep(Ioc.builder()
                .network(Network.isolated())
                .loadText("record(ao, far) { field(VAL, 1) field(PINI, YES) field(HIHI, 5) field(HHSV, INVALID) }")
                .start());
        Ioc ioc = keep(unruled()
                .network(Network.isolated().with("EPICS_CA_NAME_SERVERS", "127.0.0.1:" + other.caPort()))
                .accessRules(write("ASG(DEFAULT) { INPB(far) RULE(1,WRITE) {CALC(\"B>=0\")} }"))
                .start());
        Channel magnet = open(ioc, "magnet", BOB);
        soon().until(() -> magnet.rights() == Rights.READ_WRITE);

        ioc.reloadAccessRules();
        assertThat(magnet.rights()).as("an input outlasts a reload").isEqualTo(Rights.READ_WRITE);
        other.shell().execute("dbpf far 9");
        soon().until(() -> magnet.rights() == Rights.NONE);
        other.shell().execute("dbpf far 2");
        soon().until(() -> magnet.rights() == Rights.READ_WRITE);
        other.close();
        soon().until(() -> magnet.rights() == Rights.NONE);
    }

    @Test
    void aFaultyFileStopsTheStartEvenInAScriptThatCarriesOn() throws IOException {
        Path script = Files.writeString(
                folder.resolve("st.cmd"), "on error continue\nasSetFilename " + write("UAG(a) {b,}") + "\niocInit");

        assertThatThrownBy(() -> unruled().script(script).start())
                .isInstanceOf(LoadException.class)
                .hasMessageContaining("site.acf:1:10");
        assertThat(out.toString()).doesNotContain("iocRun");
        assertThat(unruled().script(script).check()).singleElement().asString().contains("may not end in a comma");
        keep(unruled().simulate().script(script).start());
        assertThat(err.toString()).as("a simulation skips the rules").contains("asSetFilename");
    }

    @Test
    void aFaultyReloadLeavesTheOldRulesAndAGoodOneTellsOnlyThoseItChanges() throws IOException {
        Ioc ioc = start(RULES);
        Channel bob = open(ioc, "secret", BOB);
        open(ioc, "secret", ANN);
        Channel reload = open(ioc, "reload", Caller.ofIoc(Protocol.LOCAL));
        var state = new Sample();

        write(RULES.replace("{ann}", "{ann, bob}") + "ASG(");
        reload.put(new Sample().setValue(1), Request.BLOCKING)
                .toCompletableFuture()
                .join();
        reload.read(state);
        assertThat(state.alarm().severity()).isEqualTo(Severity.MAJOR);
        assertThat(state.getDouble()).isZero();
        assertThat(err.toString()).contains("site.acf:6", "the old access rules stay in force");
        assertThat(bob.rights()).isEqualTo(Rights.NONE);

        write(RULES.replace("{ann}", "{ann, bob}"));
        ioc.shell().execute("asInit");
        assertThat(bob.rights()).isEqualTo(Rights.READ_WRITE);
        assertThat(notices).hasValue(1);
    }

    @Test
    void guardedGetsPutsAndUpdatesOfAnInputAllocateNothing() throws IOException {
        // Until it is compiled, reading the system's clock allocates.
        Ioc ioc = keep(unruled()
                .clock(new ManualClock(Instant.EPOCH))
                .accessRules(write("ASG(DEFAULT) { INPA(permit) RULE(1,WRITE) {CALC(\"A<3\")} }"))
                .start());
        Channel permit = open(ioc, "permit", ANN);
        var sample = new Sample();
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        int rounds = 20_000;
        long allocated = 0;
        for (int pass = 0; pass < 2; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < rounds && permit.rights().canWrite(); i++) {
                permit.put(sample.setDouble(i % 2), Request.DEFAULT);
                permit.read(sample);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }

        assertThat(sample.getDouble()).isEqualTo(1);
        assertThat(allocated).isLessThan(rounds);
    }

    @Test
    void ascarCountsAndListsTheInputs() throws IOException {
        Ioc ioc = start("ASG(DEFAULT) { INPA(permit) INPB(gone) RULE(1,WRITE) {CALC(\"A+B\")} }");
        out.getBuffer().setLength(0);
        List.of("ascar", "ascar 1", "ascar 2").forEach(ioc.shell()::execute);
        String count = "2 channels 1 not connected or invalid";
        String gone = "\"gone\" disconnected or invalid";
        assertThat(out.toString().lines()).containsExactly(count, gone, count, gone, "\"permit\" 0.0", count);
    }

    @Test
    void theShellShowsRulesMembersAndVerdicts() throws IOException {
        Ioc ioc = start(RULES);
        open(ioc, "secret", BOB);
        List.of("var asCheckClientIP 1", "aspmem secret 1", "astac magnet.EGU ann 10.0.0.1")
                .forEach(ioc.shell()::execute);
        assertThat(out.toString().lines())
                .endsWith(
                        "ASG(\"secret\")",
                        "    client \"bob\" at 10.0.0.2, level 0: no access; channels: 1",
                        "    record secret",
                        "read and write, trapped (ASG \"DEFAULT\", level 1)");

        out.getBuffer().setLength(0);
        ioc.shell().execute("asdbdump");
        String dump = out.toString();
        assertThat(dump)
                .contains(
                        "HAG(\"room\") {\"10.0.0.1\", \"localhost\"}  # 10.0.0.1, 127.0.0.1",
                        "INPA(\"permit\")  # 0.0",
                        "RULE(1, WRITE) {CALC(\"A=1\")}  # CALC is false");
        write(dump);
        List.of("asInit", "asdbdump").forEach(ioc.shell()::execute);
        assertThat(out.toString()).isEqualTo(dump + dump);
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void aCheckCoversEveryFileAndFindsGroupsThatTheRulesLack() throws IOException {
        Path first = Files.writeString(folder.resolve("first.acf"), "ASG(secret) ASG(gated) ASG(gated)");

        assertThat(unruled().accessRules(first).accessRules(write("ASG(gated)")).check())
                .map(Object::toString)
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("first.acf:1:28", "defined already"),
                        fault -> assertThat(fault).contains("site.acf: warning: there is no ASG \"secret\""));
    }
}
