package io.kicker.services.finder.internal.store;

import static io.kicker.services.finder.internal.item.Label.property;
import static io.kicker.services.finder.internal.item.Label.tag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.query.Query;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a store does, whichever database it is in. */
abstract class StoreContract {
    private static final List<Item> RING = List.of(
            new Item("SR:C01:BPM1:X", "physics", property("type", "BPM"), property("s", "10.5"), tag("golden")),
            new Item(
                    "SR:C01:BPM1:Y",
                    "physics",
                    property("type", "BPM"),
                    property("s", "9"),
                    tag("golden"),
                    tag("spare")),
            new Item("SR:C02:COR", "magnets", property("type", "HCOR"), property("s", "-1e2")),
            new Item("sr:c02:cor", "magnets", property("Type", "a,b*"), property("s", "unknown")),
            new Item("zÄHLER_%", "linac"));

    String location;
    Store store;

    /** Where a new store can be made. */
    abstract String newLocation() throws Exception;

    abstract Connection connect() throws SQLException;

    Map<String, String> environment() {
        return Map.of();
    }

    @BeforeEach
    void create() throws Exception {
        location = newLocation();
        store = open();
    }

    @AfterEach
    void close() {
        store.close();
    }

    Store open() {
        return Store.open(location, Settings.of(environment()), Store.DEFAULT_MAX_RESULTS);
    }

    static void put(Transaction transaction, List<Item> items) {
        transaction.forEach(items, Item::name, item -> {
            item.labels().forEach(label -> transaction.define(label.key(), "definer"));
            transaction.put(item);
        });
    }

    void put(List<Item> items) {
        store.change(transaction -> put(transaction, items));
    }

    List<String> names(String terms) {
        return store.find(Query.parse(terms)).items().stream().map(Item::name).toList();
    }

    private void assertFinds(String terms, int... inRing) {
        assertThat(names(terms))
                .as(terms)
                .isEqualTo(
                        IntStream.of(inRing).mapToObj(i -> RING.get(i).name()).toList());
    }

    @Test
    void findersThatStartTogetherMakeOneSchema() throws Exception {
        location = newLocation();
        Stream.generate(() -> CompletableFuture.runAsync(() -> open().close(), task -> new Thread(task).start()))
                .limit(6)
                .toList()
                .forEach(CompletableFuture::join);
        try (Connection raw = connect();
                var statement = raw.createStatement();
                var rows = statement.executeQuery("SELECT count(*) FROM kicker_finder")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isOne();
        }
    }

    @Test
    void queriesMeanWhatChannelFindersDo() {
        put(List.of(RING.get(3), RING.get(1), RING.get(4), RING.get(0), RING.get(2)));
        assertFinds("", 0, 1, 2, 3, 4);
        assertFinds("*", 0, 1, 2, 3, 4);
        assertFinds("sr:c02:COR", 2, 3);
        assertFinds("SR:C01", new int[0]);
        assertFinds("*:?", 0, 1);
        assertFinds("sr* *bpm*y", 1);
        assertFinds("\"*X | z?hler_%;nothing\"", 0, 4);
        assertFinds("zähler*", 4);
        assertFinds("S_*|%", new int[0]);
        assertFinds("~name!=sr*", 4);
        assertFinds("TYPE=bpm", 0, 1);
        assertFinds("type=BPM type=hcor", 0, 1, 2);
        assertFinds("type=BPM s=9", 1);
        assertFinds("t*=a\\,b\\*", 3);
        assertFinds("type=*", 0, 1, 2, 3);
        assertFinds("type!=*", 4);
        assertFinds("type!=BPM", 2, 3);
        assertFinds("type!=BPM,HCOR", 0, 1, 2, 3);
        assertFinds("undefined=*", new int[0]);
        assertFinds("golden=*", new int[0]);
        assertFinds("~tag=GOLD* ~tag=spare", 1);
        assertFinds("~tag=spare|golden", 0, 1);
        assertFinds("~tag!=spare|golden", 2, 3, 4);
        assertFinds("\"type=x' OR '1'='1\"", new int[0]);
    }

    @Test
    void resultsAreSortedPagedAndNarrowedToColumns() {
        put(RING);
        assertFinds("~sort=s", 2, 1, 0, 3, 4);
        assertFinds("~sort=-S", 0, 1, 2, 3, 4);
        assertFinds("~sort=owner,-name", 4, 3, 2, 1, 0);
        assertFinds("~sort=s ~from=1 ~size=2", 1, 0);
        assertFinds("~size=1 ~size=2 ~from=3", 3, 4);
        assertFinds("~size=0", new int[0]);
        assertFinds("~search_after=SR:C01:BPM1:Y ~size=2", 2, 3);
        assertThat(store.find(Query.parse("*X ~show=gold*,s")).items())
                .containsExactly(RING.get(0).without(LabelKey.property("type")));
        assertThatThrownBy(() -> names("~sort=position")).hasMessageContaining("'position': there is no such property");
    }

    @Test
    void textComesBackExactlyAndInByteOrder() {
        List<Item> items = Stream.of("A", "a", "a ", "a'\"\\", "é", "€".repeat(ItemTexts.MAX_NAME), "\uFFFD", "😀")
                .map(name -> new Item(name, name, property(name, "€".repeat(ItemTexts.MAX_VALUE)), tag(name)))
                .toList();
        put(items);
        try (Store reopened = open()) {
            assertThat(reopened.find(Query.ALL).items()).isEqualTo(items);
            assertThat(reopened.find(Query.parse("~size=7")).items()).isEqualTo(items.subList(0, 7));
            assertThat(reopened.find(Query.parse("? *=€€*")).items()).hasSize(5);
        }
        try (Store copy = Store.openCopy(location, Settings.of(environment()), Store.DEFAULT_MAX_RESULTS)) {
            assertThat(copy.find(Query.parse("~size=7")).items()).isEqualTo(items.subList(0, 7));
            assertThat(copy.find(Query.parse("? *=€€*")).items()).hasSize(5);
            copy.change(transaction -> put(transaction, RING));
        }
        assertThat(store.find(Query.ALL).items()).isEqualTo(items);
        assertThatThrownBy(() -> put(List.of(new Item("a\0", "o")))).hasMessageContaining("NUL");
        assertThatThrownBy(() -> put(List.of(new Item("a", "o", property("p", "x".repeat(801))))))
                .hasMessageContaining("the limit is 800");
    }

    @Test
    void labelsThatRecurOrHashAlikeStayWithTheirItems() {
        List<String> values = List.of("Aa", "BB", "AaBB", "BBAa", "é");
        List<Item> items = IntStream.range(100, 400)
                .mapToObj(i -> new Item(
                        "pv" + i,
                        "owner" + i / 7,
                        property("a", values.get(i % 5)),
                        property("b" + i % 3, values.get(i / 2 % 5)),
                        tag("t" + i % 4)))
                .toList();
        put(items);
        assertThat(store.find(Query.ALL).items()).isEqualTo(items);
    }

    @Test
    void aFailedWriteLeavesNothingBehind() {
        put(RING);
        assertThatThrownBy(() -> store.change(transaction -> {
                    transaction.undefine(LabelKey.tag("golden"));
                    put(transaction, List.of(new Item("new", "o", property("fresh", "1"))));
                    transaction.put(new Item("bad", "o", tag("undefined")));
                }))
                .hasMessage("tag 'undefined' does not exist");
        assertThat(store.find(Query.ALL).items()).isEqualTo(RING);
        assertThat(store.find(Query.ALL).owners()).doesNotContainKey(LabelKey.property("fresh"));
        assertFinds("~tag=golden", 0, 1);
    }

    @Test
    void definitionsAreRenamedAndRemovedOnEveryItem() {
        put(RING);
        store.change(transaction -> {
            transaction.rename(LabelKey.property("s"), LabelKey.property("z"), "survey");
            transaction.undefine(LabelKey.tag("golden"));
            transaction.define(LabelKey.tag("golden"), "again");
        });
        assertFinds("z=9", 1);
        assertFinds("~tag=golden", new int[0]);
        assertThat(store.find(Query.parse("*X")).items().get(0).labels())
                .containsExactly(property("type", "BPM"), property("z", "10.5"));
    }

    @Test
    void anAnswerThatIsTooLargeIsRefusedAndNeverCut() {
        put(RING);
        try (Store small = Store.open(location, Settings.of(environment()), 3)) {
            assertThatThrownBy(() -> small.find(Query.ALL)).hasMessageContaining("more than 3 channels");
            assertThatThrownBy(() -> small.find(Query.parse("~sort=s ~size=4"))).isInstanceOf(FinderException.class);
            assertThat(small.find(Query.parse("~from=2")).items()).isEqualTo(RING.subList(2, 5));
            assertThat(small.<Integer>read(snapshot -> snapshot.count(Query.ALL)))
                    .isEqualTo(5);
        }
    }

    @Test
    void theIndexAgreesWithTestingEveryItemThroughRandomChanges() {
        var random = new Random(4);
        var model = new TreeMap<String, Item>();
        for (int size : new int[] {ItemIds.BLOCK_SIZE + 2_000, 1_500}) {
            List<Item> changed =
                    Stream.generate(() -> randomItem(random)).limit(size).toList();
            List<String> removed = model.keySet().stream()
                    .filter(name -> random.nextInt(10) == 0)
                    .toList();
            store.change(transaction -> {
                transaction.forEach(removed, name -> name, transaction::remove);
                put(transaction, changed);
            });
            removed.forEach(model::remove);
            changed.forEach(item -> model.put(item.name(), item));
        }
        for (int i = 0; i < 30; i++) {
            String terms = String.join(
                    " ",
                    Stream.generate(() -> randomTerm(random)).limit(1 + i % 3).toList());
            Query query = Query.parse(terms);
            List<Item> expected = model.values().stream()
                    .filter(item -> query.conditions().stream().allMatch(condition -> condition.test(item)))
                    .toList();
            assertThat(store.find(query).items().equals(expected)).as(terms).isTrue();
            assertThat(store.<Integer>read(snapshot -> snapshot.count(query)))
                    .as(terms)
                    .isEqualTo(expected.size());
            assertThat(store.find(query.withPage("PV3", 5, 20)).items())
                    .as(terms)
                    .isEqualTo(expected.stream()
                            .filter(item -> item.name().compareTo("PV3") > 0)
                            .skip(5)
                            .limit(20)
                            .toList());
        }
    }

    private static Item randomItem(Random random) {
        var labels = new ArrayList<Label>(List.of(property("few", "v" + random.nextInt(3))));
        if (random.nextBoolean()) {
            labels.add(property("many", "V" + random.nextInt(900)));
        }
        if (random.nextInt(30) == 0) {
            labels.add(tag("rare"));
        }
        return new Item("PV" + random.nextInt(200_000), "o", labels);
    }

    private static String randomTerm(Random random) {
        String[] forms = {
            "pv#*",
            "*#",
            "~name!=*#?",
            "few=V#",
            "few!=v#",
            "many=v1#",
            "many=v#*|*7",
            "many!=*",
            "*=v#",
            "~tag=rare",
            "~tag!=r*"
        };
        return forms[random.nextInt(forms.length)].replace("#", Integer.toString(random.nextInt(3)));
    }

    @Test
    void twoFindersSeeEachOthersWritesAndLoseNone() {
        var threads = Executors.newFixedThreadPool(4);
        LabelKey count = LabelKey.property("count");
        try (Store other = open()) {
            assertThat(other.find(Query.ALL).items()).isEmpty();
            put(List.of(new Item("counter", "o", property("count", "0"))));
            Stream.of(store, other, store, other)
                    .map(finder -> CompletableFuture.runAsync(
                            () -> {
                                for (int i = 0; i < 10; i++) {
                                    finder.change(transaction -> {
                                        int next = Integer.parseInt(transaction
                                                        .get("counter")
                                                        .valueOf(count))
                                                + 1;
                                        put(
                                                transaction,
                                                List.of(new Item(
                                                        "counter",
                                                        "o",
                                                        property("count", "" + next),
                                                        tag("t" + next))));
                                    });
                                }
                            },
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(other.find(Query.parse("count=40 ~tag=t40")).items())
                    .hasSize(1)
                    .isEqualTo(store.find(Query.ALL).items());
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aReaderKeepsItsMomentWhileOthersWrite() {
        put(RING);
        store.readAtLeisure(snapshot -> {
            store.change(transaction -> transaction.undefine(LabelKey.tag("golden")));
            assertThat(snapshot.find(Query.parse("~tag=golden")).items()).isEqualTo(RING.subList(0, 2));
        });
        assertFinds("~tag=golden", new int[0]);
    }

    @Test
    void aStoreFromANewerKickerIsRefused() throws SQLException {
        try (Connection raw = connect();
                var statement = raw.createStatement()) {
            statement.execute("UPDATE kicker_finder SET version = 99");
        }
        assertThatThrownBy(this::open).hasMessageContaining("version 99, from a newer Kicker");
        assertThatThrownBy(() -> put(RING)).hasMessageContaining("newer Kicker");
    }

    @Test
    void killingAWriterLosesNothingAcknowledgedAndLeavesNoHalf() throws Exception {
        store.close();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                System.getProperty("java.class.path"),
                EndlessWriter.class.getName(),
                location);
        command.environment().putAll(environment());
        Process writer = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        int acknowledged = 0;
        try (BufferedReader out = writer.inputReader()) {
            for (String line; (line = out.readLine()) != null; ) {
                if (line.equals(EndlessWriter.MIDWAY) && acknowledged >= 3) {
                    writer.toHandle().destroyForcibly();
                }
                acknowledged += line.equals(EndlessWriter.DONE) ? 1 : 0;
            }
        } finally {
            writer.destroyForcibly().waitFor();
        }
        store = open();
        int requests = names("").size() / EndlessWriter.ITEMS;
        assertThat(acknowledged).isGreaterThanOrEqualTo(3);
        assertThat(requests).isBetween(acknowledged, acknowledged + 1);
        assertThat(names("")).hasSize(requests * EndlessWriter.ITEMS);
        for (int request = 0; request <= requests; request++) {
            assertThat(names("request=" + request)).hasSize(request < requests ? EndlessWriter.ITEMS : 0);
        }
    }
}
