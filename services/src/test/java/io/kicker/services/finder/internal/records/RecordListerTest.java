package io.kicker.services.finder.internal.records;

import static io.kicker.services.finder.internal.item.Label.property;
import static io.kicker.services.finder.internal.item.Label.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.service.RecordInfo;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecordListerTest {
    private final Store store = Store.open(Store.IN_MEMORY);
    private int runs;

    @AfterEach
    void close() {
        store.close();
    }

    private RecordLister run(String ioc, RecordInfo... records) {
        var lister = new RecordLister(store, new IocIdentity(ioc, "host", ioc));
        lister.list(List.of(records), Set.of(), Instant.ofEpochSecond(runs++));
        return lister;
    }

    private static RecordInfo ai(String name, Map<String, String> info) {
        return new RecordInfo(name, "ai", "", List.of(), info);
    }

    private List<Item> find(String terms) {
        return store.find(Query.parse(terms)).items();
    }

    private List<String> names(String terms) {
        return find(terms).stream().map(Item::name).toList();
    }

    private void addByHand(String name, Label label) {
        store.change(transaction -> {
            transaction.define(label.key(), "ann");
            transaction.put(transaction.get(name).with(List.of(label)));
        });
    }

    @Test
    void recordsAndAliasesGetTheUsualPropertiesAndTheirInfoTags() {
        var info = Map.of("finder:elemType", "BPM", "finder:tags", "a, b", "finder:blank", "", "autosaveFields", "VAL");
        run(
                "ring",
                new RecordInfo("x", "ai", "Beam", List.of("y"), info),
                ai("long", Map.of("finder:p", "x".repeat(900))));
        var record = new Item(
                "x",
                "ioc",
                property("elemType", "BPM"),
                property("hostName", "host"),
                property("iocName", "ring"),
                property("pvStatus", "Active"),
                property("recordDesc", "Beam"),
                property("recordType", "ai"),
                property("time", "1970-01-01T00:00:00Z"),
                tag("a"),
                tag("b"));
        assertThat(find(""))
                .containsExactly(record, new Item("y", "ioc", record.labels()).with(List.of(property("alias", "x"))));
    }

    @Test
    void listingAgainReplacesItsOwnWorkAndKeepsPeoples() {
        run(
                "ring",
                ai("kept", Map.of("finder:old", "1")),
                ai("gone", Map.of()),
                ai("noted", Map.of("finder:old", "1")));
        addByHand("kept", tag("golden"));
        addByHand("noted", property("remark", "spare"));
        for (int again = 0; again < 2; again++) {
            run("ring", ai("kept", Map.of("finder:new", "2")));
            assertThat(names("")).containsExactly("kept", "noted");
            assertThat(names("old=*")).isEmpty();
            assertThat(names("new=2 ~tag=golden pvStatus=Active")).containsExactly("kept");
            assertThat(names("remark=spare pvStatus=Inactive iocName=ring")).containsExactly("noted");
        }
    }

    @Test
    void aRecordThatMovedToAnotherIocIsLeftToIt() {
        RecordLister first = run("first", ai("moved", Map.of()), ai("stays", Map.of()));
        run("second", ai("moved", Map.of()));
        first.markStopped();
        assertThat(names("pvStatus=Inactive")).containsExactly("stays");
        run("first", ai("other", Map.of()));
        assertThat(names("pvStatus=Active iocName=second recordType=ai")).containsExactly("moved");
        assertThat(names("")).containsExactly("moved", "other");
    }

    @Test
    void anOldRunThatStopsLateLeavesTheNewRunActive() {
        RecordLister old = run("ring", ai("x", Map.of()));
        run("ring", ai("x", Map.of()));
        old.markStopped();
        assertThat(names("pvStatus=Active")).containsExactly("x");
    }
}
