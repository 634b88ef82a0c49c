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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns typed or saved values into the fields of a put, for a gather whose present value is known. */
public final class Restore {
    private Restore() {}

    /** Checks that a snapshot has all the members that are required, and no PVs that are not members. */
    public static void requireMembers(Set<String> saved, Set<String> members, Set<String> required) {
        requireNone(
                "has no value for",
                required.stream().filter(member -> !saved.contains(member)).toList());
        requireNone(
                "has PVs that are not in the gather:",
                saved.stream().filter(name -> !members.contains(name)).toList());
    }

    /** Gives typed values the names of the members that they are for, without protocols. */
    public static Map<String, Any> named(List<String> members, List<Any> values) {
        if (values.size() != members.size()) {
            throw new IllegalArgumentException(
                    "the put is for " + members.size() + " members, but there are " + values.size() + " values");
        }
        var named = new LinkedHashMap<String, Any>();
        for (int i = 0; i < values.size(); i++) {
            Any earlier = named.put(members.get(i), values.get(i));
            if (earlier != null && !earlier.equals(values.get(i))) {
                throw new IllegalArgumentException(members.get(i) + " is given twice, with different values");
            }
        }
        return named;
    }

    /** The put names its members, so that it writes no others even if the gather has been replaced meanwhile. */
    public static Map<String, Object> fields(Structure gather, Map<String, Any> wanted) {
        List<String> members = gather.getArray("channelName").toStrings().stream()
                .filter(member -> wanted.containsKey(GatherNames.withoutProtocol(member)))
                .toList();
        List<Any> values = members.stream()
                .map(member -> wanted.getOrDefault(GatherNames.withoutProtocol(member), Any.EMPTY))
                .toList();
        Array names = Array.of(ScalarType.STRING, members);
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
