package io.kicker.services.finder.internal.records;

import static io.kicker.services.finder.internal.item.IocLabels.HOST_NAME;
import static io.kicker.services.finder.internal.item.IocLabels.IOC_NAME;
import static io.kicker.services.finder.internal.item.IocLabels.OWNER;
import static io.kicker.services.finder.internal.item.IocLabels.TIME;

import io.kicker.ioc.service.RecordInfo;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.IocLabels;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.Transaction;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists an IOC's records. The store keeps a copy of each listing, so the next one removes only what the IOC added. */
public final class RecordLister {

    private static final Logger LOG = LoggerFactory.getLogger(RecordLister.class);
    private static final String INFO_PREFIX = "finder:";
    private static final String INFO_TAGS = INFO_PREFIX + "tags";
    private static final Label ACTIVE = new Label(IocLabels.STATUS, "Active");
    private static final Label INACTIVE = new Label(IocLabels.STATUS, "Inactive");

    private final Store store;
    private final IocIdentity ioc;

    /** The time of the listing, which distinguishes this run's entries from those of other runs. */
    private String listedAt = "";

    public RecordLister(Store store, IocIdentity ioc) {
        this.store = store;
        this.ioc = ioc;
    }

    /** Replaces the last listing. The restricted records, given by name, are those that not everyone may read. */
    public void list(List<RecordInfo> records, Set<String> restricted, Instant now) {
        listedAt = now.truncatedTo(ChronoUnit.MILLIS).toString();
        Map<String, Item> fresh = itemsFor(records, restricted);
        store.change(transaction -> {
            var remembered = new ArrayList<>(fresh.values());
            transaction.forEach(transaction.listedBy(ioc.key()), Item::name, old -> {
                Item current = transaction.get(old.name());
                if (current == null) {
                    return;
                } else if (fresh.containsKey(old.name())) {
                    transaction.put(lessWhatIsUnchanged(current, old));
                } else if (isStillAsListed(current, old)) {
                    retire(transaction, current, old, remembered);
                }
            });
            transaction.forEach(List.copyOf(fresh.values()), Item::name, item -> {
                Item current = transaction.get(item.name());
                put(transaction, current == null ? item : current.with(item.labels()));
            });
            transaction.setListedBy(ioc.key(), remembered);
        });
    }

    /** Marks the records as inactive, unless another IOC, or a later run of this one, has listed them since. */
    public void markStopped() {
        store.change(transaction -> {
            var remembered = new ArrayList<Item>();
            transaction.forEach(transaction.listedBy(ioc.key()), Item::name, old -> {
                Item current = transaction.get(old.name());
                boolean mine = current != null && isStillAsListed(current, old) && listedAt.equals(old.valueOf(TIME));
                if (current != null && mine) {
                    put(transaction, current.with(List.of(INACTIVE)));
                }
                remembered.add(mine ? old.with(List.of(INACTIVE)) : old);
            });
            transaction.setListedBy(ioc.key(), remembered);
        });
    }

    /** A record that is gone is removed from the directory too, unless users have changed its item. */
    private void retire(Transaction transaction, Item current, Item old, List<Item> remembered) {
        Item rest = lessWhatIsUnchanged(current, old);
        if (rest.labels().isEmpty() && rest.owner().equals(OWNER)) {
            transaction.remove(old.name());
        } else {
            var trace = new Item(old.name(), OWNER, new Label(IOC_NAME, ioc.name()), INACTIVE);
            put(transaction, rest.with(trace.labels()));
            remembered.add(trace);
        }
    }

    private static boolean isStillAsListed(Item current, Item listed) {
        return Stream.of(IOC_NAME, HOST_NAME, TIME)
                .allMatch(key -> Objects.equals(current.valueOf(key), listed.valueOf(key)));
    }

    private static Item lessWhatIsUnchanged(Item current, Item listed) {
        var labels = new ArrayList<>(current.labels());
        labels.removeAll(listed.labels());
        return new Item(current.name(), current.owner(), labels);
    }

    private static void put(Transaction transaction, Item item) {
        for (Label label : item.labels()) {
            if (!transaction.owners().containsKey(label.key())) {
                transaction.define(label.key(), OWNER);
            }
        }
        transaction.put(item);
    }

    private Map<String, Item> itemsFor(List<RecordInfo> records, Set<String> restricted) {
        List<Label> common = List.of(
                new Label(IOC_NAME, ioc.name()),
                new Label(HOST_NAME, ioc.hostName()),
                new Label(TIME, listedAt),
                ACTIVE);
        var items = new LinkedHashMap<String, Item>();
        for (RecordInfo record : records) {
            Item item = new Item(record.name(), OWNER, labelsOf(record)).with(common);
            if (restricted.contains(record.name())) {
                item = item.with(List.of(new Label(IocLabels.RESTRICTED, "")));
            }
            add(item, items);
            for (String alias : record.aliases()) {
                add(
                        new Item(alias, OWNER, item.labels()).with(List.of(new Label(IocLabels.ALIAS, record.name()))),
                        items);
            }
        }
        return items;
    }

    /** An IOC must start even if the directory cannot take one of its records. */
    private static void add(Item item, Map<String, Item> items) {
        try {
            item.check();
            items.put(item.name(), item);
        } catch (FinderException e) {
            LOG.warn("not listed in the finder: {}", e.getMessage());
        }
    }

    private static List<Label> labelsOf(RecordInfo record) {
        var labels = new ArrayList<>(List.of(
                new Label(IocLabels.TYPE, record.type()), new Label(IocLabels.DESCRIPTION, record.description())));
        record.info().forEach((name, value) -> {
            if (name.equals(INFO_TAGS)) {
                Stream.of(value.split("[,\\s]+"))
                        .filter(tag -> !tag.isEmpty())
                        .forEach(tag -> labels.add(Label.tag(tag)));
            } else if (name.startsWith(INFO_PREFIX)) {
                labels.add(Label.property(name.substring(INFO_PREFIX.length()), value));
            }
        });
        labels.removeIf(label -> !label.key().isTag() && label.value().isEmpty());
        return labels;
    }
}
