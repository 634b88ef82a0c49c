package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.channel.shared.Reading;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.pvdata.Type;
import io.kicker.pvdata.Union;
import org.jspecify.annotations.Nullable;

/**
 * What a link last heard of its target.
 *
 * @param sample the value with its alarm and time, which nobody changes; a structure if that is the whole of it
 * @param label the text of the value, if that is an enumeration's index
 */
record LinkUpdate(Sample sample, @Nullable String label, Metadata metadata) {
    private static final long NO_TIME = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    /** The path of the field that holds the value, for a link that names the given one. */
    String pathOfValue(String field) {
        if (field.isEmpty()) {
            return "value";
        }
        boolean nested = sample.isStructure() && sample.getStructure().type().find(field + ".value") != null;
        return nested ? field + ".value" : field;
    }

    /**
     * A plain value out of this one; null if there is none that a record could take.
     *
     * @param field a structure that has a {@code value}, or a bare field, which has no alarm or time; empty for the top
     */
    @Nullable
    LinkUpdate select(String field) {
        if (field.isEmpty() && !sample.isStructure()) {
            return this;
        }
        Structure whole = sample.isStructure() ? sample.getStructure() : asNormativeType();
        if (!field.isEmpty() && !whole.has(field)) {
            return null;
        }
        if ((field.isEmpty() ? whole : whole.get(field)) instanceof Structure part && part.has("value")) {
            return described(part);
        }
        return field.isEmpty() ? null : bare(whole.get(field), whole.type().find(field), Metadata.NONE);
    }

    private static @Nullable LinkUpdate described(Structure part) {
        LinkUpdate update = bare(part.get("value"), part.type().find("value"), Metadata.from(part));
        if (update != null) {
            update.sample.setAlarmAndTime(part);
            if (!part.has("timeStamp")) {
                update.sample.setTime(NO_TIME, 0);
            }
        }
        return update;
    }

    private static @Nullable LinkUpdate bare(@Nullable Object value, @Nullable Type type, Metadata metadata) {
        var sample = new Sample().setTime(NO_TIME, 0);
        if (value instanceof Any any) {
            return bare(any.value(), any.type(), metadata);
        } else if (value instanceof Union union) {
            return bare(union.value(), null, metadata);
        } else if (value instanceof Structure choice) {
            if (!PlainValue.isEnum(choice.type())) {
                return null;
            }
            int index = choice.getInt("index");
            String label = Conversions.label(index, PlainValue.choices(choice));
            return new LinkUpdate(sample.setInteger(ScalarType.INT, index), label, metadata);
        } else if (value == null || (value instanceof Array array && !(array.elementType() instanceof ScalarType))) {
            return null;
        } else if (value instanceof Number number && type instanceof ScalarType scalar && scalar.isInteger()) {
            return new LinkUpdate(sample.setInteger(scalar, number.longValue()), null, metadata);
        }
        return new LinkUpdate(sample.setValue(value), null, metadata);
    }

    /** What pvAccess would have served, for a link to a part of one of the IOC's own records. */
    private Structure asNormativeType() {
        StructureType type = label != null
                ? NormativeTypes.enumeration()
                : sample.isArray() ? NormativeTypes.scalarArray(sample.type()) : NormativeTypes.scalar(sample.type());
        return new Reading.Plain(type, sample.value(), sample.alarm(), sample.epochNanos(), metadata, false)
                .structure();
    }
}
