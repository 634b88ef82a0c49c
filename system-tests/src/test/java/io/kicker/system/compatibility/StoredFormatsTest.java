package io.kicker.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.users.Authenticator;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import io.kicker.system.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a sample of each format that users store. A released sample is never changed: a new version gets a new one. */
class StoredFormatsTest {
    private static final String DATABASE = """
            record(ao, current) { info(autosaveFields, VAL) }
            record(stringout, note) { info(autosaveFields, VAL) }
            record(waveform, ramp) { field(FTVL, LONG) field(NELM, 3) info(autosaveFields, VAL) }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"finder.sqlite", "finder.csv", "finder.json"})
    void aFinderStoreAndItsExportsOpenWhole(String name) throws IOException {
        String store = sample(name).toString();
        if (!name.endsWith(".sqlite")) {
            store = folder.resolve("imported").toString();
            output("finder", "import", folder.resolve(name).toString(), "--finder", store);
        }
        assertThat(output("find", "elemType=BPM", "--tag", "orbit", "--names", "--finder", store))
                .isEqualToIgnoringNewLines("SR:BPM1:X");
        assertThat(output("finder", "export", "--finder", store))
                .contains("SR:BPM1:X", "SR:HCOR1:SP", "µrad", "~tag,spare,operations");
    }

    @Test
    void aUsersFileOpensAndANewerOneIsRefused() throws IOException {
        assertThat(new Authenticator(sample("users.json")).authenticate("importer", "sample"))
                .isEqualTo(new User("importer", Role.CHANNEL, List.of("physics")));
        Path newer = newer("users.json");
        assertThatThrownBy(() -> new Authenticator(newer)).hasMessageContaining("this one reads version 1");
    }

    @Test
    void keptGathersOpenAndNewerOnesAreRefused() throws IOException {
        try (Ioc ioc = withGathers(sample("gathers.json")).start()) {
            assertThat(gather(ioc, "get", "all", "--csv").out()).containsSubsequence("current,", "note,", "ramp,");
        }
        assertThatThrownBy(withGathers(newer("gathers.json"))::start).hasMessageContaining("reads version 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snapshot.json", "snapshot.csv", "snapshot.txt"})
    void aSnapshotIsRestored(String name) throws IOException {
        try (Ioc ioc = withGathers(sample("gathers.json")).start()) {
            assertThat(gather(ioc, "put", "all", "-f", sample(name).toString()).err())
                    .isEmpty();
            assertHasTheSavedValues(ioc);
        }
    }

    @Test
    void aNewerSnapshotIsRefused() throws IOException {
        try (Ioc ioc = withGathers(sample("gathers.json")).start()) {
            assertThat(gather(ioc, "put", "all", "-f", newer("snapshot.json").toString())
                            .err())
                    .contains("reads version 1");
        }
    }

    @Test
    void anAutosaveFileIsRestored() throws IOException {
        sample("info_settings.sav");
        try (Ioc ioc = ioc().autosave(folder).start()) {
            assertHasTheSavedValues(ioc);
        }
    }

    @Test
    void structuredRecordsOpenAndNewerOnesAreRefused() throws IOException {
        try (Ioc ioc = ioc().load(sample("records.json")).start()) {
            assertThat(ioc.record("gain").orElseThrow().value().getString("display.units"))
                    .isEqualTo("dB");
            assertThat(ioc.record("place").orElseThrow().value().getDouble("y")).isNaN();
        }
        Path newer = newer("records.json");
        assertThatThrownBy(() -> ioc().load(newer).start()).hasMessageContaining("reads version 1");
    }

    @Test
    void aLinkFileOpensAndANewerOneIsRefused() throws IOException {
        assertThat(output("model", "show", sample("site.link").toString()))
                .contains("\nmodel = vax", "\nformat = false", "\nformat_us = 75");
        assertThat(Run.kicker("model", "show", newer("site.link").toString()).err())
                .contains("reads version 1");
    }

    private static void assertHasTheSavedValues(Ioc ioc) {
        try (Client client = Client.on(ioc.network())) {
            assertThat(client.get("current").asDouble()).isEqualTo(0.1 + 0.2);
            assertThat(client.get("note").asString()).isEqualTo("=1, \"two\" µA");
            assertThat(client.get("ramp").asDoubles()).containsExactly(1, -2, 3);
        }
    }

    private static IocBuilder ioc() {
        return Ioc.builder().network(Network.isolated()).loadText(DATABASE);
    }

    private static IocBuilder withGathers(Path store) {
        return ioc().service("gather", Map.of("store", List.of(store.toString())));
    }

    private static Run gather(Ioc ioc, String... words) {
        var arguments = new ArrayList<>(List.of("gather"));
        arguments.addAll(List.of(words));
        arguments.addAll(List.of("--network", "local", "-w", "60"));
        return Run.kicker(ioc.network().environment(), "", arguments.toArray(String[]::new));
    }

    private static String output(String... arguments) {
        Run run = Run.kicker(arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    /** A copy, since opening may write. */
    private Path sample(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("version-1/" + name), name)) {
            return Files.write(folder.resolve(name), in.readAllBytes());
        }
    }

    private Path newer(String name) throws IOException {
        Path file = sample(name);
        return Files.writeString(file, Files.readString(file).replaceFirst("(?<key>version\"? ?[:=] ?)1", "${key}999"));
    }
}
