package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import java.util.Set;

/** Which items one caller sees whole. The others appear, match, count and sort as if they had no labels. */
public interface Visibility {
    Visibility ALL = new Visibility() {
        @Override
        public boolean hides(Item item) {
            return false;
        }

        @Override
        public boolean mayHide(Set<LabelKey> defined) {
            return false;
        }
    };

    boolean hides(Item item);

    /** Whether any item can be hidden in a directory with these properties and tags. If not, the index is exact. */
    boolean mayHide(Set<LabelKey> defined);

    default Item shown(Item item) {
        return hides(item) ? new Item(item.name(), item.owner()) : item;
    }
}
