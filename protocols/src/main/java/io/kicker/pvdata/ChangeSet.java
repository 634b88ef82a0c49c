package io.kicker.pvdata;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of a structure's fields, by their {@linkplain StructureType#offset(String) offsets}. Marking a
 * structure stands for all that it holds.
 */
public final class ChangeSet {
    public static final ChangeSet NONE = new ChangeSet(new BitSet());

    /** The whole structure. */
    public static final ChangeSet ALL = ofWords(1L);

    private final BitSet offsets;

    private ChangeSet(BitSet offsets) {
        this.offsets = offsets;
    }

    public static ChangeSet of(StructureType type, String... paths) {
        var offsets = new BitSet();
        for (String path : paths) {
            offsets.set(type.offset(path));
        }
        return new ChangeSet(offsets);
    }

    /** From a bit for each offset, as {@link BitSet#toLongArray} packs them. */
    public static ChangeSet ofWords(long... words) {
        return new ChangeSet(BitSet.valueOf(words));
    }

    /** The leaves in which two structures of one type differ. */
    public static ChangeSet between(Structure before, Structure after) {
        var offsets = new BitSet();
        markDifferences(before, after, 0, offsets);
        return new ChangeSet(offsets);
    }

    private static void markDifferences(Structure before, Structure after, int base, BitSet offsets) {
        for (int i = 0; i < before.type().size(); i++) {
            int offset = base + before.type().offset(i);
            if (before.get(i) instanceof Structure inner) {
                markDifferences(inner, (Structure) after.get(i), offset, offsets);
            } else if (!before.get(i).equals(after.get(i))) {
                offsets.set(offset);
            }
        }
    }

    public long[] toWords() {
        return offsets.toLongArray();
    }

    public boolean isEmpty() {
        return offsets.isEmpty();
    }

    /** Whether this very offset is marked, whatever the structures around it. */
    public boolean has(int offset) {
        return offsets.get(offset);
    }

    /** Whether an offset from {@code from} up to but not including {@code to} is marked. */
    public boolean hasAny(int from, int to) {
        int next = offsets.nextSetBit(from);
        return next >= 0 && next < to;
    }

    /** Whether the field at a path is marked, in whole or in part. */
    public boolean touches(StructureType type, String path) {
        int from = type.offset(path);
        return leaves(type).hasAny(from, from + (type.find(path) instanceof StructureType inner ? inner.span() : 1));
    }

    public ChangeSet or(ChangeSet other) {
        var result = (BitSet) offsets.clone();
        result.or(other.offsets);
        return new ChangeSet(result);
    }

    /** The offsets in both sets. Take the {@link #leaves} of each first, to intersect the fields they stand for. */
    public ChangeSet and(ChangeSet other) {
        var result = (BitSet) offsets.clone();
        result.and(other.offsets);
        return new ChangeSet(result);
    }

    /** The same fields, with each marked structure replaced by its leaves. */
    public ChangeSet leaves(StructureType type) {
        var leaves = new BitSet();
        markLeaves(type, 0, false, leaves);
        return new ChangeSet(leaves);
    }

    private void markLeaves(StructureType type, int base, boolean inherited, BitSet leaves) {
        boolean whole = inherited || has(base);
        for (int i = 0; i < type.size(); i++) {
            int offset = base + type.offset(i);
            if (type.field(i).type() instanceof StructureType inner) {
                markLeaves(inner, offset, whole, leaves);
            } else if (whole || has(offset)) {
                leaves.set(offset);
            }
        }
    }

    /** The paths of the leaves that this set stands for. */
    public List<String> paths(StructureType type) {
        var paths = new ArrayList<String>();
        leaves(type).addPaths(type, 0, "", paths);
        return paths;
    }

    private void addPaths(StructureType type, int base, String prefix, List<String> paths) {
        for (int i = 0; i < type.size(); i++) {
            Field field = type.field(i);
            if (field.type() instanceof StructureType inner) {
                addPaths(inner, base + type.offset(i), prefix + field.name() + ".", paths);
            } else if (has(base + type.offset(i))) {
                paths.add(prefix + field.name());
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChangeSet that && offsets.equals(that.offsets);
    }

    @Override
    public int hashCode() {
        return offsets.hashCode();
    }

    @Override
    public String toString() {
        return offsets.toString();
    }
}
