package io.kicker.services.finder.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import java.io.ByteArrayOutputStream;

/**
 * A whole item as one value, so that reading it costs one row, however many labels it has. The layout is name, owner,
 * number of labels, and each label's definition and value. Numbers are LEB128; text is its length and its UTF-8.
 * {@link ItemDecoder} reads it.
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
}
