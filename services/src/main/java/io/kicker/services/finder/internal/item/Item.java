package io.kicker.services.finder.internal.item;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the directory, usually a PV. ChannelFinder calls it a channel.
 *
 * @param labels kept in the order of their keys; of two with one key, the later stands
 */
public record Item(String name, String owner, List<Label> labels) {
    public static final int MAX_LABELS = 10_000;

    public Item {
        labels = List.copyOf(isOrdered(labels) ? labels : ordered(labels));
    }

    public Item(String name, String owner, Label... labels) {
        this(name, owner, List.of(labels));
    }

    /** A property's value, the empty string for a tag, or null if the item has no such label. */
    public @Nullable String valueOf(LabelKey key) {
        for (Label label : labels) {
            if (label.key().equals(key)) {
                return label.value();
            }
        }
        return null;
    }

    /** Adds labels, which take the place of those with the same keys. */
    public Item with(Collection<Label> more) {
        var all = new ArrayList<>(labels);
        all.addAll(more);
        return new Item(name, owner, all);
    }

    public Item without(LabelKey key) {
        return only(other -> !other.equals(key));
    }

    /** The item with only some of its labels. */
    public Item only(Predicate<LabelKey> kept) {
        return new Item(
                name,
                owner,
                labels.stream().filter(label -> kept.test(label.key())).toList());
    }

    /** The names of its tags. */
    public List<String> tags() {
        return labels.stream()
                .map(Label::key)
                .filter(LabelKey::isTag)
                .map(LabelKey::name)
                .toList();
    }

    public Item ownedBy(String newOwner) {
        return new Item(name, newOwner, labels);
    }

    /** Throws a {@link FinderException} if the item cannot be stored. */
    public void check() {
        ItemTexts.check("a channel's name", name, ItemTexts.MAX_NAME);
        try {
            ItemTexts.check("the owner", owner, ItemTexts.MAX_NAME);
            if (labels.size() > MAX_LABELS) {
                throw FinderException.invalid("it has more than " + MAX_LABELS + " properties and tags");
            }
            labels.forEach(Label::check);
        } catch (FinderException e) {
            throw e.at(describe(name));
        }
    }

    /** How messages refer to an item. */
    public static String describe(String name) {
        return "channel " + ItemTexts.quote(name);
    }

    private static boolean isOrdered(List<Label> labels) {
        for (int i = 1; i < labels.size(); i++) {
            if (labels.get(i - 1).key().compareTo(labels.get(i).key()) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static Collection<Label> ordered(List<Label> labels) {
        var byKey = new TreeMap<LabelKey, Label>();
        labels.forEach(label -> byKey.put(label.key(), label));
        return byKey.values();
    }
}
