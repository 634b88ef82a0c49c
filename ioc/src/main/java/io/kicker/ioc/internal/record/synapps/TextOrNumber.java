package io.kicker.ioc.internal.record.synapps;

import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.synapps.expression.CalcValue;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** One value in two fields. A link carries whichever suits its target. */
record TextOrNumber(TextField text, RealField number) {
    /** Reads a string, which the target may keep as an array of characters, and says whether that worked. */
    static boolean readText(DbRecord record, LinkField source, TextField into) {
        if (!holdsCharacters(source.link(record))) {
            return source.read(record, into);
        }
        Sample characters = source.fetch(record, ScalarType.BYTE, EpicsStrings.SHORT);
        if (characters != null) {
            into.set(record, EpicsStrings.fromBytes(characters.getArray()));
        }
        return characters != null;
    }

    void read(DbRecord record, LinkField source, int precision) {
        RecordLink link = source.link(record);
        if (link.isConstant()) {
            return;
        } else if (link.type() == ScalarType.STRING
                || holdsCharacters(link)
                || !choices(link).isEmpty()) {
            readText(record, source, text);
            followText(record);
        } else if (source.read(record, number)) {
            followNumber(record, precision);
        }
    }

    void followText(DbRecord record) {
        number.set(record, CalcValue.of(text.get(record)).number());
    }

    void followNumber(DbRecord record, int precision) {
        text.set(record, Conversions.format(number.get(record), precision));
    }

    /** The value in the form that a link's target takes. An enumeration takes a label, or else an index. */
    Sample toSample(DbRecord record, RecordLink link) {
        String string = text.get(record);
        List<String> choices = choices(link);
        boolean isLabel = !choices.isEmpty() && (choices.contains(string) || !string.matches("[-+.\\d]*"));
        if (link.type() == ScalarType.STRING || (isLabel && !string.isEmpty())) {
            return new Sample().setString(string);
        }
        return holdsCharacters(link)
                ? new Sample().setArray(EpicsStrings.toBytes(string))
                : new Sample().setDouble(number.get(record));
    }

    private static boolean holdsCharacters(RecordLink link) {
        return EpicsStrings.isCharacter(link.type()) && link.capacity() > 1;
    }

    private static List<String> choices(RecordLink link) {
        FieldAddress local = link.local();
        if (local != null) {
            return local.choices();
        }
        Metadata metadata = link.metadata();
        return metadata == null ? List.of() : metadata.choices();
    }
}
