package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import java.math.BigDecimal;
import java.util.List;

/** A test of one item. {@link #test} is its meaning; the store's indexes are a faster way to the same answer. */
public sealed interface ItemCondition {
    boolean test(Item item);

    /** Whether the test looks at nothing but the name. */
    default boolean isOnName() {
        return this instanceof Named
                || (this instanceof Not not && not.condition().isOnName());
    }

    /** The item's name matches. */
    record Named(Patterns names) implements ItemCondition {
        @Override
        public boolean test(Item item) {
            return names.matches(item.name());
        }
    }

    /** The item has a label of this kind and name, with a value that matches or, if {@code other}, that doesn't. */
    record Labelled(LabelKind kind, Patterns names, Patterns values, boolean other) implements ItemCondition {
        public boolean covers(LabelKey key) {
            return key.kind() == kind && names.matches(key.name());
        }

        @Override
        public boolean test(Item item) {
            for (Label label : item.labels()) {
                if (covers(label.key()) && values.matches(label.value()) != other) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The item has a property of this name, whose value is a number on one side of a bound. */
    record Compared(Patterns names, boolean below, boolean inclusive, BigDecimal bound) implements ItemCondition {
        public boolean covers(LabelKey key) {
            return !key.isTag() && names.matches(key.name());
        }

        public boolean accepts(String value) {
            BigDecimal number = ItemTexts.number(value);
            if (number == null) {
                return false;
            }
            int order = number.compareTo(bound);
            return order == 0 ? inclusive : (order < 0) == below;
        }

        @Override
        public boolean test(Item item) {
            return item.labels().stream().anyMatch(label -> covers(label.key()) && accepts(label.value()));
        }
    }

    /** The opposite of a condition. */
    record Not(ItemCondition condition) implements ItemCondition {
        @Override
        public boolean test(Item item) {
            return !condition.test(item);
        }
    }

    /** At least one of the conditions holds. */
    record Either(List<ItemCondition> conditions) implements ItemCondition {
        @Override
        public boolean test(Item item) {
            return conditions.stream().anyMatch(condition -> condition.test(item));
        }
    }
}
