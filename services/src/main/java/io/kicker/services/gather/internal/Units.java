package io.kicker.services.gather.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import org.jspecify.annotations.Nullable;

/** The units and the precision of a member, or those that several have in common. */
record Units(String name, int precision) {
    static final Units NONE = new Units("", -1);

    static final StructureType TYPE = StructureType.builder("")
            .add("units", ScalarType.STRING)
            .add("precision", ScalarType.INT)
            .build();

    /** Those that go with a sample that the channel has just given. */
    static Units of(Channel channel, Sample sample) {
        if (!sample.isStructure()) {
            Metadata metadata = channel.metadata();
            return new Units(metadata.units(), Math.max(NONE.precision, metadata.precision()));
        }
        if (!(field(sample.getStructure(), "display") instanceof Structure display)) {
            return NONE;
        }
        return new Units(
                field(display, "units") instanceof String units ? units : NONE.name,
                field(display, "precision") instanceof Integer digits ? digits : NONE.precision);
    }

    private static @Nullable Object field(Structure whole, String name) {
        int index = whole.type().indexOf(name);
        return index < 0 ? null : whole.get(index);
    }

    Units inCommonWith(Units other) {
        return equals(other)
                ? this
                : new Units(
                        name.equals(other.name) ? name : NONE.name,
                        precision == other.precision ? precision : NONE.precision);
    }

    Structure toStructure() {
        return TYPE.create(name, precision);
    }
}
