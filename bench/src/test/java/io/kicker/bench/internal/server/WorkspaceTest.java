package io.kicker.bench.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
    private static final List<String> FAMILY = List.of("sh", "-c", "sleep 600 & sleep 600 & echo started; wait");

    /** Stands for a run that is killed before it can tidy up. */
    public static final class Parent {
        private Parent() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            awaitStart(new ChildProcess(FAMILY, Map.of()));
            Thread.currentThread().join();
        }
    }

    private static void awaitStart(ChildProcess child) {
        await().atMost(Duration.ofMinutes(1)).until(() -> child.outputTail().contains("started"));
    }

    /** An orphan that has ended may stay listed until something reaps it, but it then has no command. */
    private static void awaitEnd(List<ProcessHandle> processes) {
        assertThat(processes).hasSizeGreaterThanOrEqualTo(3);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> processes.stream()
                        .noneMatch(
                                each -> each.isAlive() && each.info().command().isPresent()));
    }

    @Test
    void closingEndsAChildWithAllThatItStarted() throws IOException {
        List<ProcessHandle> family;
        try (var child = new ChildProcess(FAMILY, Map.of())) {
            awaitStart(child);
            family = child.processes();
        }
        awaitEnd(family);
    }

    @Test
    void childrenEndWhenTheirParentIsKilled() throws IOException {
        try (var workspace = new Workspace(new Launch(Map.of()))) {
            RunningServer parent = workspace.start(workspace.launch().java(Parent.class.getName()), Network.isolated());
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> parent.processes().stream()
                                    .filter(each ->
                                            each.info().commandLine().orElse("").endsWith("sleep 600"))
                                    .count()
                            == 2);
            List<ProcessHandle> all = parent.processes();
            all.get(0).destroyForcibly();
            awaitEnd(all);
        }
    }

    @Test
    void aServerIsGivenSoftIocsFlagsAndAPrivateNetwork() throws IOException {
        Path folder;
        try (var workspace = new Workspace(new Launch(Map.of()))) {
            folder = workspace.folder();
            String command =
                    "tell() { echo $EPICS_CAS_INTF_ADDR_LIST $EPICS_PVA_AUTO_ADDR_LIST $1 $2 $(grep -c ^record $3); exit 3; }; tell";
            assertThatThrownBy(() -> workspace.target(new ServerList(Map.of())
                            .addCommand("kicker", command)
                            .iocs()
                            .get(0)))
                    .isInstanceOf(ServerFailure.class)
                    .hasMessage("the server ended with status 3; it last said: 127.0.0.1 NO -S -d 20071");
        }
        assertThat(folder).doesNotExist();
    }

    @Test
    void kickerIsStartedThroughItsLauncher() {
        var servers = new ServerList(Map.of("KICKER_COMMAND", "/opt/my tools/kicker")).link("wan");
        assertThat(servers.iocs().get(0).command())
                .containsExactly("/opt/my tools/kicker", "ioc", "--network", "local", "--link", "wan");
    }

    @Test
    void aRemoteHostIsTheOnlyOneSearched() {
        var site = Map.of(
                "EPICS_CA_ADDR_LIST",
                "192.0.2.255",
                "EPICS_PVA_NAME_SERVERS",
                "gateway",
                "EPICS_CA_SERVER_PORT",
                "6064");
        ServerList servers = new ServerList(site).addRemote("far", "ioc1");
        assertThat(servers.iocs()).extracting(MeasuredServer::name).containsExactly("far");
        assertThat(servers.serviceOn("ioc1").service().orElseThrow().variables())
                .isEqualTo(Map.of(
                        "EPICS_CA_ADDR_LIST", "ioc1",
                        "EPICS_PVA_ADDR_LIST", "ioc1",
                        "EPICS_CA_AUTO_ADDR_LIST", "NO",
                        "EPICS_PVA_AUTO_ADDR_LIST", "NO",
                        "EPICS_CA_SERVER_PORT", "6064"));
    }
}
