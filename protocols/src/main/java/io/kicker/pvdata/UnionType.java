package io.kicker.pvdata;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A choice of one among named members. */
public record UnionType(String id, List<Field> members) implements Type {
    public UnionType {
        members = List.copyOf(members);
        StructureType.indexByName(members);
    }

    /** The union that holds {@code value} as the named member. */
    public Union select(String member, @Nullable Object value) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).name().equals(member)) {
                return new Union(this, i, value);
            }
        }
        throw new IllegalArgumentException("no member " + Text.brief(member) + " among " + names());
    }

    @Override
    public Union defaultValue() {
        return new Union(this, -1, null);
    }

    /** As {@link Type#convert}. A map of one entry names the member; otherwise the value's own type picks it. */
    @Override
    public Union convert(@Nullable Object value) {
        if (value == null) {
            return defaultValue();
        }
        if (value instanceof Union union) {
            if (union.type().equals(this)) {
                return union;
            }
            return union.selector() < 0 ? defaultValue() : select(union.member(), union.value());
        }
        if (value instanceof Map<?, ?> map && map.size() == 1) {
            var entry = map.entrySet().iterator().next();
            return select(String.valueOf(entry.getKey()), entry.getValue());
        }
        Any typed = Any.of(value);
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).type().equals(typed.type())) {
                return new Union(this, i, typed.value());
            }
        }
        throw new IllegalArgumentException("say which of " + names() + " " + Text.brief(value) + " is for");
    }

    private List<String> names() {
        return members.stream().map(Field::name).toList();
    }

    @Override
    public String toString() {
        return Text.tree(this, null);
    }
}
