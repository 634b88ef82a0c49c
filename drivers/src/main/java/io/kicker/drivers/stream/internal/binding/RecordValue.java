package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.ScalarType;
import org.jspecify.annotations.Nullable;

/** A record's own value, as formats with no redirection see it. Each value is stored as soon as it is scanned. */
public abstract class RecordValue implements Target {
    final DeviceLink link;
    final DeviceField val;
    final boolean output;
    private final @Nullable DeviceField raw;

    /** The field that this run of the protocol has stored last. It belongs to the port's loop. */
    private Transferred stored = Transferred.NOTHING;

    RecordValue(DeviceLink link) {
        this.link = link;
        val = field("VAL");
        raw = link.field("RVAL").orElse(null);
        output = link.isOutput();
    }

    /** Whether StreamDevice supports a type of record. */
    public static RecordValue of(DeviceLink link) {
        return switch (link.recordType()) {
            case "ai", "ao" -> new AnalogValue(link);
            case "bi", "bo" -> new BinaryValue(link);
            case "mbbi", "mbbo", "mbbiDirect", "mbboDirect" -> new MultiBitValue(link);
            case "calcout", "scalcout" -> new CalcoutValue(link);
            default -> new UnconvertedValue(link);
        };
    }

    final DeviceField field(String name) {
        return link.field(name).orElseThrow();
    }

    /** Whether a client has put RVAL since the record was last processed. If not, VAL says what the record's value is. */
    final boolean hasNewRaw() {
        return field("RVAL").getLong() != field("ORAW").getLong();
    }

    /** Is called once, when the record has started. */
    public void start() {}

    /** Stores VAL or RVAL. An input converts RVAL only when the protocol has succeeded. */
    final void store(Transferred field, Sample value) {
        if (output) {
            link.readBack(value, field);
        } else {
            (field == Transferred.RVAL && raw != null ? raw : val).set(value);
        }
        stored = field;
    }

    /** Begins a run of the protocol. */
    public final void begin() {
        stored = Transferred.NOTHING;
    }

    /** Whether this run has scanned the record's own value. */
    public final boolean hasValue() {
        return stored != Transferred.NOTHING;
    }

    /**
     * Ends a run that has succeeded, and gives the value that the record is to go on with.
     *
     * @param otherwise the field that an input takes if nothing was scanned for it
     */
    public final Transferred conclude(Sample into, Transferred otherwise) {
        if (output && hasValue()) {
            field("UDF").set(FieldValues.integer(ScalarType.UBYTE, 0));
        }
        Transferred chosen = hasValue() ? stored : otherwise;
        if (output) {
            chosen = hasValue() ? Transferred.VAL : Transferred.NOTHING;
        }
        if (chosen != Transferred.NOTHING) {
            (chosen == Transferred.RVAL && raw != null ? raw : val).read(into);
            into.setAlarm(Alarm.NONE);
        }
        return chosen;
    }
}
