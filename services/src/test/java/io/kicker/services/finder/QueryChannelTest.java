package io.kicker.services.finder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.file.TextFile;
import io.kicker.network.Network;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.rpc.ItemsTable;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.transfer.Importer;
import io.kicker.services.finder.shared.options.ImportOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryChannelTest {
    private static Listing everything;
    private static Ioc ioc;
    private static Client client;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        String location = folder.resolve("store").toString();
        Path table = Files.writeString(folder.resolve("ring.csv"), """
                PV,type,s,property:owner,tags
                BPM:1,BPM,10,,sys:SR;sys_SR
                BPM:2,BPM,9,Ann,sys:SR
                COR:1,fast COR,,,1st
                """);
        try (Store store = Store.open(location)) {
            Importer.run(store, List.of(TextFile.of(table)), ImportOptions.DEFAULT, done -> {});
            everything = store.find(Query.ALL);
        }
        ioc = Ioc.builder()
                .network(Network.isolated())
                .service("finder", Map.of("store", List.of(location)))
                .start();
        client = Client.builder(ioc.network()).timeout(Duration.ofSeconds(60)).build();
    }

    @AfterAll
    static void stop() {
        client.close();
        ioc.close();
    }

    private static Structure call(Map<String, ?> arguments) {
        return client.call("pva://cfService:query", arguments);
    }

    private static List<String> names(Map<String, ?> arguments) {
        return call(arguments).getArray("value.channelName").toStrings();
    }

    @Test
    void theTableHasSafeFieldNamesAndTrueLabels() {
        Structure table = call(Map.of("_name", "*", "_tag", ""));
        assertThat(table.type().id()).isEqualTo("epics:nt/NTTable:1.0");
        assertThat(table.getArray("labels").toStrings())
                .containsExactly("channelName", "owner", "owner", "s", "type", "1st", "sys:SR", "sys_SR");
        assertThat(table.getStructure("value").toMap().keySet())
                .containsExactly("channelName", "owner", "owner_2", "s", "type", "_1st", "sys_SR", "sys_SR_2");
        assertThat(table.getArray("value.s").toStrings()).containsExactly("10", "9", "");
        assertThat(table.getArray("value.sys_SR").toList()).containsExactly(true, true, false);
        assertThat(ItemsTable.toListing(call(Map.of("_owners", true)))).isEqualTo(everything);
    }

    @Test
    void fieldsAndTermsMakeOneQuery() {
        assertThat(names(Map.of("_query", "bpm* ~tag=sys:SR", "_sort", "s"))).containsExactly("BPM:2", "BPM:1");
        assertThat(names(Map.of("_query", "type=\"fast cor\""))).containsExactly("COR:1");
        assertThat(names(Map.of("_query", "s!=9", "type", "BPM"))).containsExactly("BPM:1");
        assertThat(names(Map.of("_tag", List.of("sys:SR", "sys_SR")))).containsExactly("BPM:1");
        assertThat(names(Map.of("_size", 1, "_from", "1"))).containsExactly("BPM:2");
        assertThat(names(Map.of("type", "none"))).isEmpty();
        assertThat(call(Map.of("_show", "s")).getArray("labels").toStrings())
                .containsExactly("channelName", "owner", "s");
        assertThat(call(Map.of("type", "BPM", "_count", "true"))
                        .getArray("value.count")
                        .getLong(0))
                .isEqualTo(2);
        assertThatThrownBy(() -> call(Map.of("_size", "many"))).hasMessageContaining("whole number");
    }

    @ParameterizedTest
    @CsvSource({
        "s<10, BPM:2",
        "s<=10, BPM:1 BPM:2",
        "S>9, BPM:1",
        "s>=9.0 s<1e1, BPM:2",
        "s>-1 *1, BPM:1",
        "s>10, ''",
        "BPM<1>*, ''",
        "type=none, ''",
        "~tag=1st type=BPM, ''",
        "~tag=spare|1st, COR:1"
    })
    void numbersAreComparedAsNumbersAndASoundQueryMayFindNothing(String query, String found) {
        assertThat(String.join(" ", names(Map.of("_query", query)))).isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            typ=BPM      | did you mean type?
            tpye!=*      | did you mean type?
            ~show=s,tipe | did you mean type?
            ~sort=typo   | did you mean type?
            colour<3     | there is no property 'colour'
            sort=s       | did you mean '~sort=s'?
            ~srot=s      | did you mean ~sort?
            Type:BPM     | did you mean 'type=BPM'?
            type==BPM    | did you mean 'type=BPM'?
            s=<10        | did you mean 's<=10'?
            ~tag=sys:RS  | did you mean sys:SR?
            ~tag=spare   | there is no such tag
            type<5       | no value of that property is a number
            1<s<10       | A range is two such terms
            s < 10       | without blanks
            """)
    void aSlipGetsAMessageWithTheLikelySpelling(String query, String message) {
        assertThatThrownBy(() -> call(Map.of("_query", query))).hasMessageContaining(message);
    }

    @Test
    void channelFindersOwnFieldsKeepTheirEmptyAnswers() {
        assertThat(names(Map.of("typ", "BPM"))).isEmpty();
        assertThat(names(Map.of("_tag", "spare"))).isEmpty();
    }

    @Test
    void columnsAreTypedOnRequest() {
        Structure columns = call(Map.of("_typed", true)).getStructure("value");
        assertThat(columns.getArray("s").toList()).containsExactly(10.0, 9.0, Double.NaN);
        assertThat(columns.getArray("type").toList()).containsExactly("BPM", "BPM", "fast COR");
        assertThat(call(Map.of("_typed", true, "type", "BPM"))
                        .getArray("value.s")
                        .toList())
                .containsExactly(10L, 9L);
    }

    @Test
    @Tag("peers")
    void basesPvcallPrintsTheTable() throws Exception {
        var command =
                new ProcessBuilder("pvcall", "-w", "60", "cfService:query", "type=BPM", "_sort=s", "_query=~tag!=1st");
        command.environment().putAll(ioc.network().environment());
        Process pvcall = command.redirectErrorStream(true).start();
        assertThat(new String(pvcall.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .containsSubsequence("channelName", "sys:SR", "BPM:2", "Ann", "BPM:1");
        assertThat(pvcall.waitFor()).isZero();
    }
}
