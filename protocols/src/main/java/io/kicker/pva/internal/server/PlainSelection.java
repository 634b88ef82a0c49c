package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Metadata;

/** Encodes a plain channel's normative type straight from a sample, without ever building the structure. */
record PlainSelection(PlainLayout layout, long selected) implements FieldSelection {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    @Override
    public void writeAll(MessageWriter out, Sample sample, Channel channel) {
        write(out, sample, channel, selected & layout.all);
    }

    @Override
    public boolean writeChanges(MessageWriter out, Sample update, Channel channel) {
        return write(out, update, channel, selected & layout.changedBy(update.events())) != 0;
    }

    @Override
    public void writeOverrun(MessageWriter out, int events, ChangeSet fields) {
        out.writeBits(events == 0 ? 0 : selected & layout.changedBy(events));
    }

    private long write(MessageWriter out, Sample sample, Channel channel, long wanted) {
        long metadataFields = layout.choices | layout.metadata.properties | layout.metadata.form;
        Metadata metadata = (wanted & metadataFields) == 0 ? Metadata.NONE : channel.metadata();
        long marked = metadata.precision() == Metadata.NO_PRECISION ? wanted & ~layout.metadata.precision : wanted;
        out.writeBits(marked);
        if ((marked & layout.value) != 0) {
            writeValue(out, sample);
        }
        if ((marked & layout.choices) != 0) {
            MetadataFields.writeStrings(out, metadata.choices());
        }
        writeAlarm(out, sample.alarm(), marked);
        writeTime(out, sample, marked);
        if ((marked & metadataFields) != 0) {
            layout.metadata.write(out, metadata, marked);
        }
        return marked;
    }

    private void writeValue(MessageWriter out, Sample sample) {
        if (layout.isArray) {
            out.writeArray(Conversions.convert(sample.getArray(), layout.element, Metadata.NO_PRECISION));
            return;
        }
        switch (layout.element) {
            case DOUBLE -> out.writeDouble(sample.getDouble());
            case FLOAT -> out.writeFloat((float) sample.getDouble());
            case STRING -> out.writeString(sample.getString());
            default -> out.writeInteger(layout.element, sample.getLong());
        }
    }

    private void writeAlarm(MessageWriter out, Alarm alarm, long marked) {
        if ((marked & layout.severity) != 0) {
            out.writeInt(alarm.severity().code());
        }
        if ((marked & layout.status) != 0) {
            out.writeInt(alarm.condition().status());
        }
        if ((marked & layout.message) != 0) {
            out.writeString(alarm.message());
        }
    }

    private void writeTime(MessageWriter out, Sample sample, long marked) {
        long seconds = Math.floorDiv(sample.epochNanos(), NANOS_PER_SECOND);
        if ((marked & layout.seconds) != 0) {
            out.writeLong(seconds);
        }
        if ((marked & layout.nanoseconds) != 0) {
            out.writeInt((int) (sample.epochNanos() - seconds * NANOS_PER_SECOND));
        }
        if ((marked & layout.userTag) != 0) {
            out.writeInt(sample.userTag());
        }
    }

    /** The value comes first in each of these types. What follows cannot be written, nor define types, so is left. */
    @Override
    public Put readPut(MessageReader in, Sample into) {
        long marked = in.readBits();
        // Clients that put the whole structure mean only its value.
        boolean whole = (marked & 1) != 0 || (marked & layout.leaves) == layout.leaves;
        boolean hasOthers = !whole && (marked & ~layout.aroundValue) != 0;
        if ((marked & layout.aroundValue) == 0) {
            return new Put(false, hasOthers);
        }
        readValue(in, into);
        return hasOthers ? new Put(true, true) : Put.VALUE;
    }

    private void readValue(MessageReader in, Sample into) {
        if (layout.isArray) {
            into.setArray((Array) in.readValue(layout.element.array()));
            return;
        }
        switch (layout.element) {
            case DOUBLE -> into.setDouble(in.readDouble());
            case FLOAT -> into.setFloat(in.readFloat());
            case STRING -> into.setString(in.readString());
            default -> into.setInteger(layout.element, in.readInteger(layout.element));
        }
    }
}
