package io.kicker.pva.shared;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.pvdata.UnionType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes type descriptions, and keeps those that the peer names for later use.
 *
 * <p>A cached type can be used twice in the next, so a few bytes can describe a huge tree. Limits therefore apply to
 * a type's <i>weight</i>: its number of fields when written out in full, long names counting for more.
 */
final class TypeReader {
    static final Limit FIELDS = Limit.of("EPICS_KICKER_MAX_TYPE_FIELDS", 1 << 16, 1 << 23);
    private static final Limit CACHED_FIELDS = Limit.of("EPICS_KICKER_MAX_CACHED_FIELDS", 1 << 18, 1 << 30);

    private static final int CHARACTERS_PER_WEIGHT = 32;

    private final MessageReader in;
    private final Map<Integer, Measured> cache = new HashMap<>();
    private final int deepest;
    private final int heaviest;
    private int cacheWeight;

    private record Measured(Type type, int weight, int height) {}

    TypeReader(MessageReader in, Settings settings) {
        this.in = in;
        deepest = settings.get(Request.TYPE_DEPTH);
        heaviest = settings.get(FIELDS);
    }

    @Nullable
    Type read(int depth) {
        int code = in.readByte();
        return code == TypeCodes.NULL ? null : read(code, depth).type();
    }

    private Measured read(int code, int depth) {
        if (code != TypeCodes.CACHED && code != TypeCodes.DEFINITION) {
            return describe(code, depth);
        }
        in.noteTypeCache();
        int id = in.readShort();
        if (code == TypeCodes.CACHED) {
            Measured known = cache.get(id);
            if (known == null) {
                throw in.fault("type " + id + " was never defined");
            }
            requireDepth(depth + known.height());
            in.spend(known.weight());
            return known;
        }
        Measured defined = describe(in.readByte(), depth);
        Measured replaced = cache.put(id, defined);
        cacheWeight += defined.weight() - (replaced == null ? 0 : replaced.weight());
        if (cacheWeight > in.settings().get(CACHED_FIELDS)) {
            throw in.fault("the cached types hold more than " + in.settings().describe(CACHED_FIELDS, "fields"));
        }
        return defined;
    }

    private Measured describe(int code, int depth) {
        requireDepth(depth);
        in.spend(1);
        int shape = code & TypeCodes.ARRAY_BITS;
        int kind = code & ~TypeCodes.ARRAY_BITS;
        if (kind == TypeCodes.STRUCTURE || kind == TypeCodes.UNION) {
            if (shape == 0) {
                return members(kind, depth);
            }
            if (shape == TypeCodes.ARRAY) {
                return arrayOfMembers(kind, depth);
            }
        }
        Type element = switch (kind) {
            case TypeCodes.ANY -> AnyType.ANY;
            case TypeCodes.BOUNDED_STRING -> ScalarType.STRING;
            default -> TypeCodes.scalar(kind);
        };
        if (element == null || shape == TypeCodes.FIXED_ARRAY) {
            throw in.fault("the type code 0x" + Integer.toHexString(code) + " is not supported");
        }
        if (shape == TypeCodes.BOUNDED_ARRAY || kind == TypeCodes.BOUNDED_STRING) {
            in.readSize(); // A bound does not change how values are encoded.
        }
        return new Measured(shape == 0 ? element : element.array(), 1, 0);
    }

    private Measured arrayOfMembers(int kind, int depth) {
        Measured element = read(in.readByte(), depth + 1);
        if (!(kind == TypeCodes.UNION
                ? element.type() instanceof UnionType
                : element.type() instanceof StructureType)) {
            throw in.fault("an array's elements are not of the kind that it announced");
        }
        return new Measured(element.type().array(), element.weight() + 1, element.height() + 1);
    }

    private Measured members(int kind, int depth) {
        String id = in.readString();
        int count = in.readCount();
        var fields = new ArrayList<Field>();
        int weight = requireWeight(1 + textWeight(id));
        int height = 0;
        try {
            for (int i = 0; i < count; i++) {
                String name = in.readString();
                Measured member = read(in.readByte(), depth + 1);
                weight = requireWeight(weight + textWeight(name) + member.weight());
                height = Math.max(height, member.height() + 1);
                fields.add(new Field(name, member.type()));
            }
            Type type = kind == TypeCodes.UNION ? new UnionType(id, fields) : StructureType.of(id, fields);
            return new Measured(type, weight, height);
        } catch (IllegalArgumentException e) {
            throw in.fault(String.valueOf(e.getMessage()));
        }
    }

    private static int textWeight(String text) {
        return text.length() / CHARACTERS_PER_WEIGHT;
    }

    private int requireWeight(int weight) {
        if (weight > heaviest) {
            throw in.fault("a type has more than " + in.settings().describe(FIELDS, "fields"));
        }
        return weight;
    }

    void requireDepth(int depth) {
        if (depth > deepest) {
            throw in.fault("types are nested more than " + in.settings().describe(Request.TYPE_DEPTH, "deep"));
        }
    }
}
