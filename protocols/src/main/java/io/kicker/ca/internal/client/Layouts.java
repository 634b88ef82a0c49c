package io.kicker.ca.internal.client;

import io.kicker.ca.internal.wire.DbrType;
import io.kicker.ca.internal.wire.ValueType;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.StructureType;
import java.util.EnumMap;
import java.util.Map;

/** The forms that values of each native type take, worked out once and shared by all channels. */
final class Layouts {
    private final Map<ValueType, Layout> scalars = new EnumMap<>(ValueType.class);
    private final Map<ValueType, Layout> arrays = new EnumMap<>(ValueType.class);

    /**
     * @param full the normative type, with metadata
     * @param bare the same with only value, alarm and time
     */
    record Layout(DbrType timed, DbrType described, boolean isArray, StructureType full, StructureType bare) {
        ValueType element() {
            return timed.value();
        }

        boolean isEnum() {
            return element() == ValueType.ENUM && !isArray;
        }
    }

    Layout of(ValueType element, boolean isArray) {
        return (isArray ? arrays : scalars).computeIfAbsent(element, missing -> create(element, isArray));
    }

    private static Layout create(ValueType element, boolean isArray) {
        StructureType full;
        if (isArray) {
            full = NormativeTypes.scalarArray(element.scalar());
        } else {
            full = element == ValueType.ENUM ? NormativeTypes.enumeration() : NormativeTypes.scalar(element.scalar());
        }
        return new Layout(
                DbrType.of(DbrType.Family.TIME, element),
                DbrType.of(DbrType.Family.CTRL, element),
                isArray,
                full,
                StructureType.of(full.id(), full.fields().subList(0, full.indexOf("timeStamp") + 1)));
    }
}
