package io.kicker.services.finder.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;

/**
 * A whole item as one value, so that reading it costs one row, however many labels it has. The layout is name, owner,
 * number of labels, and each label's definition and value. Numbers are LEB128; text is its length and its UTF-8.
 */
final class ItemCodec {
    private ItemCodec() {}

    static byte[] encode(Item item, Definitions definitions) {
        var out = new ByteArrayOutputStream(256);
        writeText(out, item.name());
        writeText(out, item.owner());
        writeNumber(out, item.labels().size());
        for (Label label : item.labels()) {
            writeNumber(out, definitions.idOf(label.key()));
            writeText(out, label.value());
        }
        return out.toByteArray();
    }

    /** Reads the next item, less any label that is no longer defined. */
    static Item decode(ByteBuffer in, Definitions definitions) {
        String name = readText(in);
        String owner = readText(in);
        int count = readNumber(in);
        var labels = new ArrayList<Label>(count);
        for (int i = 0; i < count; i++) {
            LabelKey key = definitions.keyOf(readNumber(in));
            String value = readText(in);
            if (key != null) {
                labels.add(new Label(key, value));
            }
        }
        return new Item(name, owner, labels);
    }

    private static void writeText(ByteArrayOutputStream out, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        writeNumber(out, bytes.length);
        out.writeBytes(bytes);
    }

    private static void writeNumber(ByteArrayOutputStream out, int number) {
        int rest = number;
        for (; rest > 0x7F; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }

    private static String readText(ByteBuffer in) {
        int length = readNumber(in);
        int start = in.position();
        in.position(start + length);
        return new String(in.array(), in.arrayOffset() + start, length, UTF_8);
    }

    private static int readNumber(ByteBuffer in) {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
