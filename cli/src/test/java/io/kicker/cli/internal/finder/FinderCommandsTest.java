package io.kicker.cli.internal.finder;

import static io.kicker.cli.internal.Run.kicker;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.users.Authenticator;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinderCommandsTest {
    @TempDir
    Path folder;

    private String store;

    @BeforeEach
    void fillTheStore() {
        store = folder.resolve("ring.finder").toString();
        String table = "PV,type,s\nBPM:1,BPM,10,golden\nBPM:2,BPM,9\nCOR:1,fast COR,1\n";
        assertThat(kicker(Map.of(), table, "finder", "import", "-", "--finder", store, "--owner", "ops"))
                .isEqualTo(new Run(0, "imported 3 channels (3 new) from 3 rows\n", ""));
    }

    private static String[] words(String line, String... more) {
        return Stream.concat(Stream.of(line.split(" ")), Stream.of(more)).toArray(String[]::new);
    }

    @Test
    void findPrintsTheSameFromAStoreAndOverPva() throws IOException {
        Map<String, String> expected = Map.of(
                "find bpm* --sort s",
                        "PV     owner  s   type  tags\nBPM:2  ops    9   BPM\nBPM:1  ops    10  BPM   golden\n",
                "find type!=BPM --csv", "PV,owner,s,type\nCOR:1,ops,1,fast COR\n",
                "find --no-tag golden --sort -s --names", "BPM:2\nCOR:1\n",
                "find s>1 s<10 --names", "BPM:2\n",
                "find type=BPM --count", "2\n",
                "find nothing --json", "[]\n",
                "find --tag golden --show s --json", """
                [
                {"name":"BPM:1","owner":"ops","properties":[{"name":"s","owner":"ops","value":"10","channels":[]}],"tags":[]}
                ]
                """);
        try (Ioc ioc = Ioc.builder()
                .network(Network.isolated())
                .service("finder", Map.of("store", List.of(store)))
                .start()) {
            expected.forEach((line, out) -> {
                assertThat(kicker(words(line, "--finder", store))).isEqualTo(new Run(0, out, ""));
                assertThat(kicker(ioc.network().environment(), "", words(line, "--network=local", "-w60")))
                        .isEqualTo(new Run(0, out, ""));
            });
        }
    }

    @Test
    void mistakesGetTheirExitStatus() {
        assertThat(kicker("find", "--finder", store + "x").status()).isOne();
        assertThat(kicker("find", "--finder", store, "typ=BPM", "--count").err())
                .contains("did you mean type?");
        assertThat(kicker("find", "--finder", store, "--size=-1").status()).isEqualTo(2);
        assertThat(kicker("finder", "import", "missing.csv", "--finder", store).err())
                .contains("missing.csv: no such file");
        assertThat(kicker("finder", "export", store, "--finder", store).err()).contains("the store itself");
        assertThat(kicker("ioc", "--network=local", "--users", "u").err()).contains("need --finder");
        assertThat(kicker("ioc", "--network=local", "--http", "x:y").status()).isEqualTo(2);
    }

    @Test
    void anExportImportsBack() {
        for (String name : List.of("all.csv", "all.json")) {
            String file = folder.resolve(name).toString();
            assertThat(kicker("finder", "export", file, "--finder", store).status())
                    .isZero();
            assertThat(kicker("finder", "import", file, "--finder", file + ".finder")
                            .status())
                    .isZero();
            assertThat(kicker("find", "--json", "--finder", file + ".finder"))
                    .isEqualTo(kicker("find", "--json", "--finder", store));
        }
    }

    @Test
    void aUsersPasswordComesFromStandardInput() throws IOException {
        Path users = folder.resolve("users.json");
        String[] add = words("finder add-user ann --role channel --group ops --users", users.toString());
        assertThat(kicker(Map.of(), "\n", add).err()).contains("password is empty");
        assertThat(kicker(Map.of(), "pass word\r\n", add).status()).isZero();
        assertThat(new Authenticator(users).authenticate("ann", "pass word"))
                .isEqualTo(new User("ann", Role.CHANNEL, List.of("ops")));
    }
}
