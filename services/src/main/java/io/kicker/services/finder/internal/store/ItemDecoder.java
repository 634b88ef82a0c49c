package io.kicker.services.finder.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link ItemCodec} wrote, for one statement. Most labels recur from item to item, as {@code elemType=BPM}
 * does, and those are made once: a query's time goes mainly into fetching its objects from memory.
 */
final class ItemDecoder {
    private static final int MOST_SLOTS = 1024;

    /** A label and where it is stored. It is null if its property or tag is no longer defined. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
    private record Decoded(
            byte[] bytes, int start, int end, @Nullable Label label) {}

    private final Definitions definitions;
    private final List<Item> items;
    private final List<Label> labels = new ArrayList<>();

    /** By the hash of their bytes. Of two with one slot, the later stays. */
    private final @Nullable Decoded[] recent;

    private byte[] bytes = {};
    private int position;
    private byte[] lastOwnerBytes = {};
    private String lastOwner = "";

    ItemDecoder(Definitions definitions, int expectedItems) {
        this.definitions = definitions;
        items = new ArrayList<>(expectedItems);
        recent = new Decoded[Integer.highestOneBit(Math.min(MOST_SLOTS, expectedItems + 1))];
    }

    /** All that have been added, less any label that is no longer defined. */
    List<Item> items() {
        return items;
    }

    /** Adds the items that follow one another in these bytes. */
    void add(byte[] encoded) {
        bytes = encoded;
        position = 0;
        while (position < bytes.length) {
            items.add(readItem());
        }
    }

    private Item readItem() {
        String name = readText();
        String owner = readOwner();
        labels.clear();
        for (int left = readNumber(); left > 0; left--) {
            Label label = readLabel();
            if (label != null) {
                labels.add(label);
            }
        }
        return new Item(name, owner, labels);
    }

    /** Most items have the owner of the item before, whose string is then reused. */
    private String readOwner() {
        int length = readNumber();
        int start = position;
        position += length;
        if (!Arrays.equals(lastOwnerBytes, 0, lastOwnerBytes.length, bytes, start, position)) {
            lastOwnerBytes = Arrays.copyOfRange(bytes, start, position);
            lastOwner = textBefore(length);
        }
        return lastOwner;
    }

    private @Nullable Label readLabel() {
        int start = position;
        int definition = readNumber();
        int length = readNumber();
        int hash = definition;
        for (int end = position + length; position < end; position++) {
            hash = 31 * hash + bytes[position];
        }
        int slot = hash & (recent.length - 1);
        Decoded known = recent[slot];
        if (known == null || !Arrays.equals(known.bytes, known.start, known.end, bytes, start, position)) {
            LabelKey key = definitions.keyOf(definition);
            known = new Decoded(bytes, start, position, key == null ? null : new Label(key, textBefore(length)));
            recent[slot] = known;
        }
        return known.label;
    }

    private String readText() {
        int length = readNumber();
        position += length;
        return textBefore(length);
    }

    private String textBefore(int length) {
        return new String(bytes, position - length, length, UTF_8);
    }

    private int readNumber() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            number |= (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
