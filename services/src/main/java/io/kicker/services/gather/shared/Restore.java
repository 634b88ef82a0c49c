package io.kicker.services.gather.shared;

import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns typed or saved values into the fields of a put, for a gather whose present value is known. */
public final class Restore {
    private Restore() {}

    /** Values are matched by name, so a snapshot may have been sorted. It must have all the members, and no others. */
    public static Map<String, Object> byName(Structure gather, Map<String, Any> saved) {
        List<String> members = gather.getArray("channelName").toStrings().stream()
                .map(GatherNames::withoutProtocol)
                .toList();
        Set<String> known = Set.copyOf(members);
        requireNone(
                "has no value for",
                members.stream().filter(member -> !saved.containsKey(member)).toList());
        requireNone(
                "has PVs that are not in the gather:",
                saved.keySet().stream().filter(name -> !known.contains(name)).toList());
        return inOrder(
                gather,
                members.stream()
                        .map(member -> saved.getOrDefault(member, Any.EMPTY))
                        .toList());
    }

    /** The put names its members, so that it is refused if the gather has been replaced meanwhile. */
    public static Map<String, Object> inOrder(Structure gather, List<Any> values) {
        Array names = gather.getArray("channelName");
        if (values.size() != names.length()) {
            throw new IllegalArgumentException(
                    "the gather has " + names.length() + " members, but there are " + values.size() + " values");
        }
        if (new ArrayType(AnyType.ANY).equals(gather.type().find("value"))) {
            return Map.of("value", Array.of(AnyType.ANY, values), "channelName", names);
        }
        var numbers = new ArrayList<Object>();
        for (Any value : values) {
            try {
                if (value.value() != null) {
                    ExactValues.check(value.value(), Description.scalar(ScalarType.DOUBLE, ""), Protocol.PVA);
                }
                numbers.add(value.value() == null ? Double.NaN : ScalarType.DOUBLE.convert(value));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(names.getString(numbers.size()) + ": " + e.getMessage(), e);
            }
        }
        return Map.of("value", Array.of(ScalarType.DOUBLE, numbers), "channelName", names);
    }

    private static void requireNone(String fault, List<String> names) {
        if (!names.isEmpty()) {
            throw new IllegalArgumentException("the snapshot " + fault + " " + GatherNames.some(names));
        }
    }
}
