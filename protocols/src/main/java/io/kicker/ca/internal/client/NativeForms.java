package io.kicker.ca.internal.client;

import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrType;
import io.kicker.channel.Description;
import io.kicker.pvdata.StructureType;
import java.util.EnumMap;
import java.util.Map;

/** The forms that values of each native type take, worked out once and shared by all channels. */
final class NativeForms {
    private final Map<DbfType, Layout> scalars = new EnumMap<>(DbfType.class);
    private final Map<DbfType, Layout> arrays = new EnumMap<>(DbfType.class);

    /**
     * @param full the normative type, with metadata
     * @param bare the same with only value, alarm and time
     */
    record Layout(DbrType timed, DbrType described, boolean isArray, StructureType full, StructureType bare) {
        DbfType element() {
            return timed.value();
        }

        boolean isEnum() {
            return element() == DbfType.ENUM && !isArray;
        }
    }

    Layout of(DbfType element, boolean isArray) {
        return (isArray ? arrays : scalars).computeIfAbsent(element, missing -> create(element, isArray));
    }

    /** What a channel of a native type holds. Channel Access does not give the record's type unasked. */
    static Description describe(DbfType element, int capacity) {
        if (capacity > 1) {
            return Description.array(element.scalar(), capacity, "");
        }
        return element == DbfType.ENUM ? Description.enumeration("") : Description.scalar(element.scalar(), "");
    }

    private static Layout create(DbfType element, boolean isArray) {
        StructureType full = describe(element, isArray ? 2 : 1).normativeType();
        return new Layout(
                DbrType.of(DbrType.Family.TIME, element),
                DbrType.of(DbrType.Family.CTRL, element),
                isArray,
                full,
                StructureType.of(full.id(), full.fields().subList(0, full.indexOf("timeStamp") + 1)));
    }
}
