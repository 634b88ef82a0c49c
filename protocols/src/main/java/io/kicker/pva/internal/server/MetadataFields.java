package io.kicker.pva.internal.server;

import io.kicker.channel.shared.Conversions;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;

/** Writes {@link Metadata} as the fields that follow a normative type's time stamp. */
final class MetadataFields {
    /** The fields that an update carries when the metadata has changed. */
    final long properties;

    /** The notation, which is sent only at the start. */
    final long form;

    final long precision;

    private final StructureType type;
    private final ScalarType limitType;
    private final List<Encoder> encoders = new ArrayList<>();

    private record Encoder(long bit, BiConsumer<MessageWriter, Metadata> action) {}

    MetadataFields(StructureType type, ScalarType limitType) {
        this.type = type;
        this.limitType = limitType;
        precision = add("display.precision", (out, m) -> out.writeInt(m.precision()));
        form = add("display.form.index", (out, m) -> out.writeInt(m.form()))
                | add("display.form.choices", (out, m) -> writeStrings(out, Metadata.FORMS));
        properties = precision
                | add("display.description", (out, m) -> out.writeString(m.description()))
                | add("display.units", (out, m) -> out.writeString(m.units()))
                | addLimit("display.limitLow", m -> m.display().low())
                | addLimit("display.limitHigh", m -> m.display().high())
                | addLimit("control.limitLow", m -> m.control().low())
                | addLimit("control.limitHigh", m -> m.control().high())
                | addLimit("valueAlarm.lowAlarmLimit", m -> m.alarm().low())
                | addLimit("valueAlarm.lowWarningLimit", m -> m.warning().low())
                | addLimit("valueAlarm.highWarningLimit", m -> m.warning().high())
                | addLimit("valueAlarm.highAlarmLimit", m -> m.alarm().high());
        encoders.sort(Comparator.comparingLong(Encoder::bit));
    }

    private long add(String path, BiConsumer<MessageWriter, Metadata> action) {
        long bit = PlainLayout.bit(type, path);
        if (bit != 0) {
            encoders.add(new Encoder(bit, action));
        }
        return bit;
    }

    private long addLimit(String path, ToDoubleFunction<Metadata> limit) {
        return add(path, (out, metadata) -> writeLimit(out, limit.applyAsDouble(metadata)));
    }

    private void writeLimit(MessageWriter out, double limit) {
        switch (limitType) {
            case DOUBLE -> out.writeDouble(limit);
            case FLOAT -> out.writeFloat((float) limit);
            default ->
                out.writeInteger(
                        limitType,
                        Double.isNaN(limit) && limitType.width() < Long.BYTES
                                ? 0
                                : Conversions.toInteger(limit, limitType));
        }
    }

    void write(MessageWriter out, Metadata metadata, long marked) {
        for (int i = 0; i < encoders.size(); i++) {
            Encoder encoder = encoders.get(i);
            if ((marked & encoder.bit()) != 0) {
                encoder.action().accept(out, metadata);
            }
        }
    }

    static void writeStrings(MessageWriter out, List<String> strings) {
        out.writeSize(strings.size());
        for (int i = 0; i < strings.size(); i++) {
            out.writeString(strings.get(i));
        }
    }
}
