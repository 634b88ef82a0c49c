package io.kicker.services.finder.internal.transfer;

import static io.kicker.services.finder.internal.item.Label.property;
import static io.kicker.services.finder.internal.item.Label.tag;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.shared.options.ImportOptions;
import io.kicker.services.finder.shared.options.ImportOptions.OnConflict;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
    private static final List<Item> EXPECTED = List.of(
            new Item("SR{A}:x", "o", property("s", "1.5"), property("unit", "µm"), tag("golden")),
            new Item("SR{B}:y", "o", property("s", "-2")));

    @TempDir
    Path folder;

    private final Store store = Store.open(Store.IN_MEMORY);
    private TableOptions table = TableOptions.NONE;
    private OnConflict onConflict = OnConflict.REFUSE;
    private boolean replace;
    private List<String> notes = List.of();
    private Charset charset = UTF_8;

    @AfterEach
    void close() {
        store.close();
    }

    private List<Item> load(String... texts) throws IOException {
        var files = new ArrayList<TextFile>();
        for (String text : texts) {
            files.add(TextFile.of(Files.writeString(folder.resolve("file" + (files.size() + 1)), text, charset)));
        }
        notes =
                Importer.run(store, files, new ImportOptions(table, "o", onConflict, replace), done -> {})
                        .notes()
                        .stream()
                        .map(note -> note.substring(note.indexOf(": ") + 2))
                        .toList();
        return store.find(Query.ALL).items();
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> load(text)).hasMessageContainingAll(words);
        assertThat(store.find(Query.ALL).items()).isEmpty();
        assertThat(store.find(Query.ALL).owners()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PV,s,unit\nSR{A}:x,1.5,µm,golden\nSR{B}:y,-2",
                "\uFEFFChannel;s;unit;;\r\n;;;;\r\nSR{A}:x;1.5;µm;golden;\r\n\r\nSR{B}:y;-2;;;\r\n",
                "sep=;\nname;s;unit;tags\rSR{A}:x;1.5;µm;golden\rSR{B}:y;-2\r",
                "Channel\nBy: ann, 2 May\n\ns\tPV Name\tunit\n1.5\t SR{A}:x\u00A0\tµm\tgolden\n-2\tSR{B}:y\n",
                "\"PV\", \"s\" ,\"unit\"\n# a \"remark\n\"SR{A}:x\",\"1.5\",µm,golden\nPV,s,unit\nSR{B}:y,'-2,\n",
                "#PV,s,unit\nSR{A}:x,1.5,µm,golden\nSR{B}:y,-2",
                ",PV,s,unit,tag\n0,SR{A}:x,1.5,µm,golden\n1,SR{B}:y,-2,,",
                "# name, Properties, Tag\nSR{A}:x  , s= 1.5\t,,unit = µm, golden \n  \n  #SR{C}:z, s=1\nSR{B}:y, s=-2, unit=",
                "Ring channels;;\nSR{A}:x;s=1.5;unit=µm\nSR{B}:y;s=-2\nSR{A}:x;s=1.5;golden",
                """
        [{"name":"SR{A}:x","properties":[{"name":"s","value":1.5},{"name":"unit","value":"µm"}],"tags":[{"name":"golden"}]},
         {"name":"SR{B}:y","owner":"o","properties":[{"name":"s","value":"-2"}],"tags":null}]"""
            })
    void everyHabitGivesWhatTheCleanFileDoes(String text) throws IOException {
        assertThat(load(text)).isEqualTo(EXPECTED);
    }

    @Test
    void everyRowThatIsPassedOverIsNamed() throws IOException {
        table = new TableOptions("PV", List.of(), null, null);
        assertThat(load("```\nRing\nPV;s\nAll cells\na;1\n#b;2\n# remark\n;3\nPV;s\n\n;4\n```\n"))
                .map(Item::name)
                .containsExactly("a");
        assertThat(notes)
                .containsExactly(
                        "lines 1, 6-7, 12: passed over as a comment",
                        "lines 2, 4: passed over as a title",
                        "lines 8, 11: passed over, with nothing under PV",
                        "line 9: passed over as a header");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rack,PV\n", "#rack,PV\n"})
    void aValueThatStartsWithAHashIsNoComment(String header) throws IOException {
        table = new TableOptions(null, header.isEmpty() ? List.of("rack", "PV") : List.of(), null, null);
        assertThat(load(header + "#3,A:1\n4,A:2\n\"#5\",A:3\n# a remark, in prose\n#6,\"A,4\"\n"))
                .map(item -> item.name() + " in " + item.valueOf(LabelKey.property("rack")))
                .containsExactly("A,4 in #6", "A:1 in #3", "A:2 in 4", "A:3 in #5");
    }

    @Test
    void aNameIsNotTakenForATotalNorIfQuotedForAComment() throws IOException {
        assertThat(load("PV,s\nSUM,1\n\"#5\",2\ntotal,3\n\"# a remark, saved by a spreadsheet\",\n"))
                .map(Item::name)
                .containsExactly("#5", "SUM", "total");
        assertThat(notes)
                .containsExactly(
                        "lines 2-4: imported as data, though it looks like a comment or a total",
                        "line 5: passed over as a comment");
    }

    @Test
    void aCommaIsADecimalMarkOnlyIfTheUserSaysSo() throws IOException {
        String text = "PV;s\na;1,2\nb;1.207,5\nc;(3)\n";
        assertThat(load(text))
                .map(item -> item.valueOf(LabelKey.property("s")))
                .containsExactly("1,2", "1.207,5", "(3)");
        assertThat(String.join("\n", notes)).contains("line 2: '1,2'", "--decimal-comma", "line 4: '(3)'");
        table = new TableOptions(null, List.of(), null, true);
        assertThat(load(text))
                .map(item -> item.valueOf(LabelKey.property("s")))
                .containsExactly("1.2", "1207.5", "(3)");
    }

    @Test
    void whatJsonHasBesideChannelsIsNamedOrRefused() throws IOException {
        assertRefused(
                "[{'name':'a','properties':[{'name':'s','value':1},{'name':'s','value':2}]}]".replace('\'', '"'),
                "line 1",
                "two values");
        load("{'channels':[],'chanels':[],\n'tags':[{'name':'t','channels':[{'name':'a'}]}]}".replace('\'', '"'));
        assertThat(notes)
                .containsExactly(
                        "passed over the list 'chanels'",
                        "line 2: passed over tag 't', which has no owner",
                        "line 2: passed over the channels inside 't'");
    }

    @Test
    void textIsUnicodeOrIsRefusedWithItsLine() throws IOException {
        String text = "PV,s,unit\nSR{A}:x,1.5,µm,golden\nSR{B}:y,-2";
        charset = ISO_8859_1;
        assertRefused(text, "line 2 is not UTF-8");
        assertRefused("PV\r" + "a\r".repeat(9000) + "µ", "line 9002 is not UTF-8");
        charset = UTF_16LE;
        assertRefused(text, "line 1 is not UTF-8");
        assertThat(load("\uFEFF" + text)).isEqualTo(EXPECTED);
    }

    @Test
    void aTitleThatReadsLikeAHeaderIsRefused() {
        assertRefused("Name,ann\n\nPV,s,unit\na,1,m\n", "line 3", "so does line 1");
    }

    @Test
    void bareColumnsAreNamedByTheUser() throws IOException {
        String text = "Ring PVs\n7,SR{A}:x,1.5,µm,golden\n8,SR{B}:y,-2,\n";
        assertRefused(text, "line 2", "--columns", "--name-column");
        table = new TableOptions(null, List.of("-", "PV", "s", "unit"), null, null);
        assertRefused("Ring 1,SR C,1,m\n8,SR{B}:y,-2,m", "line 1", "has a blank");
        assertThat(load(text)).isEqualTo(EXPECTED);
    }

    @Test
    void theNameColumnMayBeChosenAndThenBeBlank() throws IOException {
        table = new TableOptions("set_pv", List.of(), null, null);
        assertThat(load("name,set_pv\nQ1,Q1:I\nBPM1,\n"))
                .containsExactly(new Item("Q1:I", "o", property("name", "Q1")));
    }

    @Test
    void aFaultNamesItsLineAndNothingIsStored() {
        assertRefused("PV,s\r\n# remark\r\na,\"two\r\nlines\"\r\n\r\n,2\r\n", "file1: line 6", "no PV name");
        assertRefused("PV,s\na,1\nb,\"open\nc,3\n", "line 3", "quote is not closed");
        assertRefused("PV,s\na,1\nTotal of 1 PVs\n", "line 3", "has a blank");
        assertRefused("PV,s,s\na,1,2\n", "line 1", "two columns named 's'");
        assertRefused("PV,,s\na,lost,2\n", "line 2", "no heading");
        assertRefused("a,s=1\nb,s=1,s=2\n", "line 2", "two values");
        assertRefused("PV,s\na,1\nb," + "x".repeat(801), "line 3", "limit is 800");
        assertRefused("a,1,x\nb,2,y\nc,channel,z\n", "no column is named");
        assertRefused("[{\"name\":\"a\"},\n{\"name\":\"\"}]", "line 2", "name is empty");
        assertRefused("[{\"name\":\"a\"},\n{\"name\":", "line 2", "bad JSON");
        assertRefused("{\"name\":\"a\"}", "expected a list of channels");
        assertRefused("", "no table");
    }

    @Test
    void rowsThatConflictAreRefusedUnlessTheUserSaysHowToMerge() throws IOException {
        String text = "PV,magnet,kind\nPS,,SEXT\nother,S9,SEXT\nPS,S1,SEXT\nPS,S2,SEXT\nPS,S1,\n";
        assertRefused(text, "line 5: 'PS' has magnet = 'S2' here, but 'S1' on line 4;", "--on-conflict");
        assertThatThrownBy(() -> load("PV,s\nb,0\na,1", "a,s=2"))
                .hasMessageContainingAll("file2: line 1", "on line 3 of ", "file1");
        onConflict = OnConflict.JOIN;
        assertRefused("PV,owner\na,ann\na,bob", "line 3", "cannot be joined");
        assertThat(load(text).get(0).valueOf(LabelKey.property("magnet"))).isEqualTo("S1;S2");
        onConflict = OnConflict.FIRST;
        assertThat(load(text + "PS,S3").get(0).valueOf(LabelKey.property("magnet")))
                .isEqualTo("S1");
        onConflict = OnConflict.LAST;
        assertThat(load(text + "PS,S3").get(0).valueOf(LabelKey.property("magnet")))
                .isEqualTo("S3");
    }

    @Test
    void aLaterImportOverwritesValuesAndKeepsTheRestUnlessItReplaces() throws IOException {
        load("a,s=1,t=1,golden");
        assertThat(load("a,s=2").get(0).labels())
                .containsExactly(property("s", "2"), property("t", "1"), tag("golden"));
        replace = true;
        assertThat(load("a,s=3\na,u=4").get(0).labels()).containsExactly(property("s", "3"), property("u", "4"));
    }

    private static String export(Listing listing, boolean json) throws IOException {
        var out = new StringWriter();
        var exporter = new Exporter(listing.items()::forEach, listing.owners());
        if (json) {
            exporter.writeJson(out, true);
        } else {
            exporter.writeCsv(out, true);
        }
        return out.toString();
    }

    @Test
    void exportedCellsCannotRunAsFormulas() throws IOException {
        load("PV,+p,n\n@a,=1+1,-1.5,-t\nb,x;=2,-1+1");
        assertThat(export(store.find(Query.ALL), false)).isEqualTo("""
                PV,owner,'+p,n,tags
                '@a,o,'=1+1,-1.5,''-t
                b,o,"x;=2",'-1+1,
                """);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExportImportsBackToTheSameStoreWhateverItsText(boolean json) throws IOException {
        var random = new Random(7);
        for (int round = 0; round < 60; round++) {
            store.change(transaction -> {
                List.copyOf(transaction.owners().keySet()).forEach(transaction::undefine);
                transaction.snapshot().find(Query.ALL).items().forEach(item -> transaction.remove(item.name()));
                transaction.define(LabelKey.tag(odd(random)), odd(random));
                for (int i = random.nextInt(4); i > 0; i--) {
                    List<Label> labels =
                            List.of(property(odd(random), odd(random)), tag(odd(random)), tag(odd(random)));
                    labels.forEach(label -> transaction.define(label.key(), odd(random)));
                    transaction.put(new Item(odd(random), odd(random), labels.subList(0, random.nextInt(4))));
                }
            });
            Listing original = store.find(Query.ALL);
            String exported = export(original, json);
            try (Store copy = Store.open(Store.IN_MEMORY)) {
                var file = TextFile.of(Files.writeString(folder.resolve("export"), exported));
                Importer.run(copy, List.of(file), ImportOptions.DEFAULT, done -> {});
                assertThat(copy.find(Query.ALL)).as(exported).isEqualTo(original);
            }
        }
    }

    @Test
    void aQuoteThatOpensAgainOnEveryLineIsRefusedWithItsLine() {
        assertRefused("PV,s\na,\"" + ("x".repeat(400) + "\",\"\n").repeat(1900), "line 2", "not closed");
    }

    private static String odd(Random random) {
        String[] pieces = {
            "a",
            "é",
            "1,5",
            "-1",
            "=",
            "'",
            "\"",
            ",",
            ";",
            "|",
            "\\",
            " ",
            "\t",
            "\r\n",
            "#",
            "~tag",
            "owner",
            "PV",
            "tags",
            "property:",
            "-"
        };
        return Stream.generate(() -> pieces[random.nextInt(pieces.length)])
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining());
    }
}
