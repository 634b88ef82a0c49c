package io.kicker.ioc.internal.serving.group;

import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import io.kicker.pvdata.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a member, such as its value or its units, and where it goes in the group's structure.
 *
 * @param events the kinds of change after which it is sent again
 * @param source gives the piece, or null if the channel has none
 */
record MemberPart(FieldPath place, int events, BiFunction<Sample, Channel, @Nullable Object> source) {
    /** The parts of a mapping that has a channel. */
    static List<MemberPart> of(GroupMapping mapping, Description channel) {
        List<MemberPart> parts = new ArrayList<>();
        FieldPath value = valuePlace(mapping, channel);
        if (value != null) {
            Type type = GroupType.plainType(channel);
            boolean typed = mapping.type == GroupMapping.Type.ANY;
            parts.add(new MemberPart(
                    value, Events.VALUE, (sample, from) -> typed ? new Any(type, sample.value()) : sample.value()));
        }
        if (mapping.type == GroupMapping.Type.SCALAR || mapping.type == GroupMapping.Type.META) {
            FieldPath place = FieldPath.parse(mapping.name);
            parts.add(new MemberPart(
                    place.then("alarm"),
                    Events.ALARM,
                    (sample, from) -> sample.alarm().toStructure()));
            parts.add(new MemberPart(
                    place.then("timeStamp"), Events.VALUE | Events.ALARM, (sample, from) -> stampOf(sample)));
            if (mapping.type == GroupMapping.Type.SCALAR) {
                properties(channel)
                        .forEach((path, property) -> parts.add(new MemberPart(
                                place.then(path),
                                path.startsWith("display.form") ? 0 : Events.PROPERTY,
                                (sample, from) -> property.apply(from.metadata()))));
            }
        }
        return parts;
    }

    /** Null if the mapping shows no value. */
    static @Nullable FieldPath valuePlace(GroupMapping mapping, Description channel) {
        return switch (mapping.type) {
            case SCALAR -> FieldPath.parse(mapping.name).then(channel.kind() == Kind.ENUM ? PlainValue.INDEX : "value");
            case PLAIN, ANY -> FieldPath.parse(mapping.name);
            default -> null;
        };
    }

    private static Structure stampOf(Sample sample) {
        return TimeStamps.toStructure(Instant.EPOCH.plusNanos(sample.epochNanos()))
                .with("userTag", sample.userTag());
    }

    private static Map<String, Function<Metadata, @Nullable Object>> properties(Description channel) {
        Map<String, Function<Metadata, @Nullable Object>> all = new LinkedHashMap<>();
        all.put("display.description", Metadata::description);
        if (channel.kind() == Kind.ENUM) {
            all.put("value.choices", Metadata::choices);
            return all;
        }
        all.put("display.units", Metadata::units);
        if (channel.type() instanceof ScalarType type && type != STRING) {
            all.put("display.precision", m -> m.precision() == Metadata.NO_PRECISION ? null : m.precision());
            all.put("display.form.index", Metadata::form);
            all.put("display.form.choices", m -> Metadata.FORMS);
            all.put("display.limitLow", m -> limit(m.display().low(), type));
            all.put("display.limitHigh", m -> limit(m.display().high(), type));
            all.put("control.limitLow", m -> limit(m.control().low(), type));
            all.put("control.limitHigh", m -> limit(m.control().high(), type));
            all.put("valueAlarm.lowAlarmLimit", m -> limit(m.alarm().low(), type));
            all.put("valueAlarm.lowWarningLimit", m -> limit(m.warning().low(), type));
            all.put("valueAlarm.highWarningLimit", m -> limit(m.warning().high(), type));
            all.put("valueAlarm.highAlarmLimit", m -> limit(m.alarm().high(), type));
        }
        return all;
    }

    private static Object limit(double limit, ScalarType type) {
        var sample = new Sample();
        if (type.isFloating()) {
            return (type == FLOAT ? sample.setFloat((float) limit) : sample.setDouble(limit)).value();
        }
        return sample.setInteger(type, Double.isNaN(limit) ? 0 : Conversions.toInteger(limit, type))
                .value();
    }
}
