package io.kicker.services.finder.internal.transfer;

import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.shared.options.TableOptions;
import io.kicker.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A row gave a value other than an earlier row's. To save memory, the earlier row is found by reading again. */
final class Conflict extends RuntimeException {
    /** Stands for the item's owner; no property can have this name. */
    static final LabelKey OWNER = LabelKey.property("");

    private static final long serialVersionUID = 1L;

    private final transient LabelKey key;
    private final String name;
    private final String earlier;
    private final int line;

    Conflict(int line, String name, LabelKey key, String earlier, String later) {
        super("%s has %s %s"
                .formatted(
                        ItemTexts.quote(name),
                        key.equals(OWNER) ? "the owner" : Printable.whole(key.name()) + " =",
                        ItemTexts.quote(later)));
        this.line = line;
        this.name = name;
        this.key = key;
        this.earlier = earlier;
    }

    /** Names both lines. The later is in the last of the files. */
    FinderException explain(List<TextFile> files, TableOptions options) throws IOException {
        TextFile last = files.get(files.size() - 1);
        var places = new ArrayList<String>();
        for (TextFile file : files) {
            try {
                ImportFile.read(file, options, (at, item) -> {
                    if (places.isEmpty() && gives(item)) {
                        places.add("line " + at + (file.equals(last) ? "" : " of " + file));
                    }
                });
            } catch (FinderException furtherOn) {
                addSuppressed(furtherOn);
            }
        }
        return new FinderException(
                FinderException.Reason.INVALID,
                "%s: line %d: %s here, but %s on %s; to merge such rows, give --on-conflict first, last or join"
                        .formatted(
                                last,
                                line,
                                getMessage(),
                                ItemTexts.quote(earlier),
                                places.isEmpty() ? "an earlier line" : places.get(0)),
                this);
    }

    private boolean gives(Item item) {
        return item.name().equals(name) && (key.equals(OWNER) ? !item.owner().isEmpty() : item.valueOf(key) != null);
    }
}
