package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.BYTE;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.LongText;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.SoftChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code printf}: formats up to ten inputs as C's {@code printf} does, and writes the text. */
final class Printf extends RecordType {
    private static final int LINKS = 10;

    private final LongText text = new LongText(fields);
    private final TextField fmt = fields.text("FMT", 81, PROCESSES);
    private final TextField ivls = fields.text("IVLS", 16).initially("LNK");
    private final List<LinkField> links = Fields.series(Fields.digits(LINKS), digit -> fields.input("INP" + digit));
    private final Output output = new Output(fields, common, text.val, SoftChannel.ASYNC);

    /** What each link gave, in the order in which the format takes them. */
    private final Slot<List<@Nullable Sample>> inputs = fields.slot();

    Printf() {
        super("printf");
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of()
                .each(this::needed, this::fetch)
                .then(this::format)
                .then(common::stamp)
                .then(output.write())
                .then(this::post);
    }

    private int needed(DbRecord record) {
        inputs.set(record, new ArrayList<>());
        return (1 << Math.min(LINKS, new CFormat(fmt.get(record)).arguments().size())) - 1;
    }

    private void fetch(DbRecord record, int index) {
        LinkField link = links.get(index);
        if (!link.ready(record)) {
            return;
        }
        List<CFormat.Argument> arguments = new CFormat(fmt.get(record)).arguments();
        Sample value = index < arguments.size() ? read(record, link, arguments.get(index)) : null;
        Objects.requireNonNull(inputs.get(record)).add(value);
    }

    private @Nullable Sample read(DbRecord record, LinkField link, CFormat.Argument argument) {
        var value = new Sample();
        if (link.isConstant(record)) {
            try {
                return link.link(record).load(value, argument.type())
                        ? Conversions.toScalar(value, argument.type(), 0)
                        : null;
            } catch (ChannelException unconvertible) {
                return null;
            }
        }
        Sample read = argument.isLong()
                ? link.fetch(record, BYTE, text.val.textSize(record))
                : link.fetch(record, argument.type(), 0);
        if (read == null) {
            return null;
        }
        return argument.isLong() ? value.setString(EpicsStrings.fromBytes(read.getArray())) : value.copyFrom(read);
    }

    private void format(DbRecord record) {
        text.val.set(
                record,
                new CFormat(fmt.get(record)).format(Objects.requireNonNull(inputs.get(record)), ivls.get(record)));
        inputs.set(record, null);
        record.setUndefined(false);
    }

    private void post(DbRecord record) {
        int events = record.settleAlarm() | CHANGED;
        record.post(text.val, events);
        record.post(text.len, events);
    }
}
