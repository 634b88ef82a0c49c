package io.kicker.services.finder.internal.receiver;

import io.kicker.ioc.service.RecordInfo;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.IocLabels;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.Transaction;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes IOCs' uploads into the store, with the properties that recceiver gives them in ChannelFinder. */
final class ReceivedItems {
    private static final Logger LOG = LoggerFactory.getLogger(ReceivedItems.class);
    private static final LabelKey IOC_ID = LabelKey.property("iocid");
    private static final LabelKey IOC_IP = LabelKey.property("iocIP");
    private static final LabelKey RECEIVER_ID = LabelKey.property("recceiverID");
    private static final String ACTIVE = "Active";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSxxx", Locale.ROOT)
            .withZone(ZoneId.systemDefault());

    /** The most items that one transaction makes inactive, so that other writers get their turns. */
    private static final int BATCH = 5_000;

    private final Store store;
    private final ReceiverOptions options;

    /** The properties that an upload replaces. All others are people's, and stay. */
    private final Set<LabelKey> managed = new HashSet<>(List.of(
            IOC_ID,
            IOC_IP,
            RECEIVER_ID,
            IocLabels.IOC_NAME,
            IocLabels.HOST_NAME,
            IocLabels.TIME,
            IocLabels.STATUS,
            IocLabels.TYPE,
            IocLabels.DESCRIPTION,
            IocLabels.ALIAS));

    ReceivedItems(Store store, ReceiverOptions options) {
        this.store = store;
        this.options = options;
        Stream.concat(options.infoTags().stream(), options.variables().values().stream())
                .forEach(name -> managed.add(LabelKey.property(name)));
    }

    /**
     * Stores uploads together, since IOCs have many values in common, whose pages of the index are then written once.
     *
     * @return for each upload's {@code iocid}, those of the IOCs that had one of its names and were active
     */
    Map<String, Set<String>> list(List<Upload> uploads) {
        return store.write(transaction -> {
            defineManaged(transaction);
            var displaced = new HashMap<String, Set<String>>();
            uploads.forEach(upload -> displaced.put(upload.iocId(), put(itemsOf(upload), transaction)));
            return displaced;
        });
    }

    private Set<String> put(List<Item> items, Transaction transaction) {
        var displaced = new HashSet<String>();
        transaction.forEach(items, Item::name, item -> {
            Item old = transaction.get(item.name());
            if (old != null && old.valueOf(IOC_ID) != null && ACTIVE.equals(old.valueOf(IocLabels.STATUS))) {
                displaced.add(old.valueOf(IOC_ID));
            }
            transaction.put(
                    old == null ? item : old.only(key -> !managed.contains(key)).with(item.labels()));
        });
        return displaced;
    }

    /**
     * Makes some of this receiver's active items inactive, and says whether there were any.
     *
     * @param iocId the IOC whose items are meant, or null for all
     */
    boolean deactivateSome(@Nullable String iocId) {
        var terms = new HashMap<>(
                Map.of(RECEIVER_ID.name(), List.of(options.id()), IocLabels.STATUS.name(), List.of(ACTIVE)));
        if (iocId != null) {
            terms.put(IOC_ID.name(), List.of(iocId));
        }
        Query query = Query.of(terms, store.settings());
        List<Label> stopped = List.of(new Label(IocLabels.STATUS, "Inactive"), now());
        return store.write(transaction -> {
            defineManaged(transaction);
            List<Item> active = transaction.snapshot().some(query, BATCH);
            // A query ignores the case of a property's name, so it may find an item that this does not change.
            active.removeIf(item -> !ACTIVE.equalsIgnoreCase(item.valueOf(IocLabels.STATUS)));
            transaction.forEach(active, Item::name, item -> transaction.put(item.with(stopped)));
            return !active.isEmpty();
        });
    }

    private void defineManaged(Transaction transaction) {
        managed.stream()
                .filter(key -> !transaction.owners().containsKey(key))
                .forEach(key -> transaction.define(key, IocLabels.OWNER));
    }

    private List<Item> itemsOf(Upload upload) {
        List<Label> common = commonLabels(upload);
        var items = new ArrayList<Item>();
        for (RecordInfo record : upload.records.values()) {
            var labels = new ArrayList<>(List.of(new Label(IocLabels.TYPE, record.type())));
            record.info().forEach((name, value) -> labels.add(Label.property(name, value)));
            labels.addAll(common);
            labels.removeIf(label -> label.value().isEmpty());
            var item = new Item(record.name(), IocLabels.OWNER, labels);
            items.add(item);
            labels.add(new Label(IocLabels.ALIAS, record.name()));
            record.aliases().forEach(alias -> items.add(new Item(alias, IocLabels.OWNER, labels)));
        }
        return storable(items, upload);
    }

    /** A value that the store cannot take costs only that property, and such a name only its item. */
    private static List<Item> storable(List<Item> items, Upload upload) {
        var kept = new ArrayList<Item>();
        String fault = null;
        for (Item item : items) {
            try {
                item.check();
                kept.add(item);
            } catch (FinderException e) {
                fault = e.getMessage();
                if (ItemTexts.isStorable(item.name(), ItemTexts.MAX_NAME)) {
                    kept.add(item.only(key ->
                            ItemTexts.isStorable(Objects.requireNonNull(item.valueOf(key)), ItemTexts.MAX_VALUE)));
                }
            }
        }
        if (fault != null) {
            LOG.warn("The finder leaves out some of what the IOC at {} sent, such as {}", upload.iocId(), fault);
        }
        return kept;
    }

    private List<Label> commonLabels(Upload upload) {
        Map<String, String> environment = upload.environment;
        var labels = new ArrayList<Label>();
        options.variables()
                .forEach((name, property) -> labels.add(Label.property(property, environment.getOrDefault(name, ""))));
        String name = environment.getOrDefault(
                "IOCNAME", environment.getOrDefault("IOC", String.valueOf(upload.source.getPort())));
        labels.addAll(List.of(
                new Label(IocLabels.IOC_NAME, name),
                new Label(IocLabels.HOST_NAME, environment.getOrDefault("HOSTNAME", upload.host())),
                new Label(IOC_ID, upload.iocId()),
                new Label(IOC_IP, upload.host()),
                new Label(RECEIVER_ID, options.id()),
                new Label(IocLabels.STATUS, ACTIVE),
                now()));
        return labels;
    }

    private static Label now() {
        return new Label(IocLabels.TIME, TIME.format(Instant.now()));
    }
}
