package io.kicker.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.ioc.Ioc;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.text.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyCommandTest {
    private static final Network NETWORK = Network.isolated();
    private static Ioc first;
    private static Ioc second;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.acf"), """
                ASG(DEFAULT) { RULE(1, WRITE) }
                ASG(SHOWN) { RULE(1, READ) }
                ASG(HIDDEN) { RULE(1, NONE) }
                """);
        first = Ioc.builder().network(NETWORK).accessRules(rules).loadText("""
                record(ao, twice) {}
                record(calc, shown) { field(ASG, SHOWN) }
                record(ao, hidden) { field(ASG, HIDDEN) }
                """).start();
        second = Ioc.builder().network(NETWORK).loadText("record(ao, twice) {}").start();
    }

    @AfterAll
    static void stop() {
        first.close();
        second.close();
    }

    private static Run why(Network network, String... args) {
        return Run.kicker(
                network.variables(),
                "",
                Stream.concat(Stream.of("why", "--network", "local"), Stream.of(args))
                        .toArray(String[]::new));
    }

    @Test
    void itShowsSettingsSearchesAndRights() {
        Run run = why(NETWORK, "-w", "30", "ca://shown");
        assertThat(run.out())
                .containsPattern("EPICS_CA_AUTO_ADDR_LIST +default +YES")
                .containsPattern("EPICS_CA_SERVER_PORT +set")
                .containsPattern("UDP +127.255.255.255:\\d+ +from --network local +answered by 127.0.0.1")
                .contains("connects; read works; writing is forbidden", "shown connects, and can be read.")
                .doesNotContain("PVA");
        assertThat(run.status()).isZero();
    }

    @Test
    void aPvThatCannotBeReadFails() {
        Run run = why(NETWORK, "-w", "30", "--json", "pva://hidden");
        var report = (Map<?, ?>) JsonReader.read(run.out(), Settings.ofProcess());
        assertThat(report.get("verdict")).isEqualTo("UNREADABLE");
        assertThat(run.out()).contains("\"connected\":true,\"read\":false,\"write\":false");
        assertThat(run.status()).isOne();
    }

    @Test
    void aForbiddenReadIsExplainedOnce() {
        // On a very busy machine one protocol's answer may come too late.
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(why(NETWORK, "-w", "30", "hidden").out())
                                .contains("read from this host")
                                .doesNotContain("Nobody answered", "kicker call"));
    }

    @Test
    void twoServersWithOneNameAreReported() {
        // On a very busy machine the second answer may come too late.
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> {
                    Run run = why(NETWORK, "-w", "30", "twice");
                    assertThat(run.out())
                            .contains(
                                    "twice has more than one server",
                                    "Over CA it is served by",
                                    "Over PVA it is served by");
                    assertThat(run.status()).isOne();
                });
    }

    @Test
    void aMissingPvIsExplainedAndItsNameStaysText() {
        Run run = why(NETWORK.with("EPICS_CA_ADDR_LIST", "ioc.invalid"), "-w", "0.1", "$(P)\u001b");
        assertThat(run.out())
                .contains(
                        "$(P)\\x1b is not found",
                        "a macro",
                        "ioc.invalid:",
                        "not searched: it is not on loopback",
                        "Leave out --network local");
        assertThat(run.status()).isOne();
    }

    @Test
    void aBadNameOrVariableIsAnError() {
        assertThat(why(NETWORK, "ca://").err()).contains("cannot be empty");
        assertThat(why(NETWORK.with("EPICS_CA_ADDR_LIST", "a:b"), "x").err()).contains("EPICS_CA_ADDR_LIST");
    }
}
